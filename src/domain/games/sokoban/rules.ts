import { z } from 'zod';
import { invalidField } from '../../common/errors.js';
import { TURN_FORMAT } from '../common/format-1.js';
import { ModelRules } from '../common/model-rules.js';
import { CLASSIC_LEVEL } from './classic.js';
import { SokobanEngine, type SokobanSnapshot } from './engine.js';
import { readLevel } from './level.js';
import type { SokobanLevelInput } from './schemas.js';
import { SokobanSetup } from './setup.js';

export class SokobanRules extends ModelRules<SokobanEngine> {
  override readonly format = TURN_FORMAT;
  /** `legal` would give it the default bot, but a puzzle has the solver instead. */
  override readonly hasBot = false;
  override readonly hasSearchingBot = false;
  override readonly storedSetup = SokobanSetup;
  /** A replay has the current line, with nothing undone. */
  override readonly replayInput = z.strictObject({ lurd: z.string() });

  restoreState(saved: SokobanSnapshot, { board }: SokobanSetup): SokobanEngine {
    return new SokobanEngine(board, saved);
  }

  override showSetup({ collection, number, title }: SokobanSetup): object {
    return { collection, number, title };
  }

  /** Undo, redo and restart are inputs too, and each operation has checked its own. */
  override readInput(given: object): object {
    return given;
  }

  /** Collections are on a server, which looks its levels up by itself. */
  protected completeSetup({ level }: { level?: SokobanLevelInput }): SokobanSetup {
    if (level?.collection !== undefined)
      throw invalidField('level', 'Only a server has collections. Give the level as text');
    const { title, board } = level?.text === undefined ? CLASSIC_LEVEL : readLevel(level.text);
    return { collection: null, number: null, title, board };
  }
}
