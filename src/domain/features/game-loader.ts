import { GridcadeError } from '../model/errors.js';
import type { SavedGame } from '../model/game-record.js';
import type { Game } from '../model/game.js';
import { restoreGame } from '../model/open-game.js';
import type { Rulebook } from '../model/rulebook.js';
import type { GameResources } from './game-resources.js';
import type { Pacer } from './ports.js';

/** Brings saved games back from their snapshot and log. */
export class GameLoader {
  constructor(
    private readonly resources: GameResources,
    private readonly rulebook: Rulebook,
    private readonly pacer: Pacer,
  ) {}

  async load(id: string): Promise<Game | undefined> {
    const saved = await this.resources.get(id);
    return saved && this.restore(saved);
  }

  async restore(saved: SavedGame): Promise<Game> {
    const { id, kind, rulesVersion } = saved.origin;
    const rules = this.rulebook.find(kind, rulesVersion);
    if (!rules) {
      throw new GridcadeError(
        'UNAVAILABLE',
        `This server does not know version ${rulesVersion} of the ${kind} rules.`,
      );
    }
    if (saved.snapshot && saved.snapshot.format !== rules.snapshotFormat) {
      const tail = await this.resources.log(id, 0, saved.progress.logLength);
      return this.pacer.run(restoreGame(rules, { ...saved, snapshot: null, tail }));
    }
    return this.pacer.run(restoreGame(rules, saved));
  }
}
