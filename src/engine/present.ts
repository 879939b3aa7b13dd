import { type Replay, REPLAY_FORMAT } from '../domain/model/replay.js';
import type { Engine, Rules, Tally } from '../domain/model/rules.js';
import type { View } from './types.js';

export function viewOf<State>(engine: Engine<State>): View<State> {
  return { board: engine.board(), state: engine.view(), status: engine.outcome ?? 'playing' };
}

interface Played {
  readonly rules: Pick<Rules, 'kind' | 'version'>;
  readonly setup: unknown;
  readonly engine: Engine;
  readonly inputs: readonly unknown[];
  readonly tally: Tally;
}

/** The file shares nothing with the game, so its holder may edit it. */
export function replayOf({ rules, setup, engine, inputs, tally }: Played): Replay {
  return structuredClone({
    format: REPLAY_FORMAT,
    kind: rules.kind,
    rulesVersion: rules.version,
    setup,
    inputs,
    result: { status: engine.outcome ?? 'playing', ...tally },
  });
}
