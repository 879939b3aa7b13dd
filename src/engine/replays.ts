import { RULEBOOK } from '../domain/games.js';
import {
  invalidReplay,
  playScript,
  readReplay,
  startOf,
  type Verdict,
  verifyReplay as verify,
} from '../domain/model/replay.js';
import type { TickEngine } from '../domain/model/rules.js';
import type { TickInput } from '../domain/model/tick-game.js';
import { finish } from '../domain/model/work.js';
import type { SokobanEngine } from '../domain/sokoban/engine.js';
import type { SokobanRules } from '../domain/sokoban/rules.js';
import type { SokobanSetup } from '../domain/sokoban/setup.js';
import { extend, type InputTrail } from './input-trail.js';
import { LocalSokobanGame } from './local-sokoban-game.js';
import { LocalTickGame } from './local-tick-game.js';
import type { Game } from './types.js';

/** Plays a parsed replay file, and tells whether it leads to the result it claims. A damaged one throws. */
export function verifyReplay(file: unknown): Verdict {
  return finish(verify(file, RULEBOOK));
}

/** The game at the end of a parsed replay file, ready to be played on. One that does not verify throws. */
export function loadReplay(file: unknown): Game {
  const script = finish(readReplay(file, RULEBOOK));
  const game = startOf(script);
  const { mismatch } = finish(playScript(script, game));
  if (mismatch) throw invalidReplay(`Its inputs do not lead to its result: ${mismatch}.`);

  // The rules have read the setup and the inputs and made the engine, so all three are of their kind.
  const { rules, setup, inputs } = script;
  if (rules.pace === 'turn')
    return new LocalSokobanGame(rules as SokobanRules, setup as SokobanSetup, game.engine as SokobanEngine);
  const trail = (inputs as TickInput[]).reduce<InputTrail | undefined>(extend, undefined);
  return new LocalTickGame(rules, setup, game.engine as TickEngine, trail) as Game;
}
