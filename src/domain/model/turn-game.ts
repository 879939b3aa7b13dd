import type { GameEvent } from './event.js';
import type { LogEntry, SavedGame } from './game-record.js';
import { Game } from './game.js';
import type { TurnEngine, TurnRules } from './rules.js';
import type { Work } from './work.js';

/** A game in which nothing happens between moves. */
export class TurnGame extends Game {
  readonly engine: TurnEngine;

  constructor(
    readonly rules: TurnRules,
    saved: SavedGame,
  ) {
    super(saved);
    const { origin, snapshot } = saved;
    this.engine = snapshot
      ? rules.restore(origin.setup, JSON.parse(snapshot.state))
      : rules.start(origin.setup);
  }

  /** Answers the rules' report on the move. */
  move(move: unknown, events: GameEvent[]): unknown {
    const { played, report } = this.engine.apply(move, events);
    if (played === null) return report;
    this.log(played);
    if (this.engine.outcome === 'won') this.earn(this.engine.marks());
    this.progress.status = this.engine.outcome ?? 'playing';
    return report;
  }

  *catchUp(tail: readonly LogEntry[]): Work<void> {
    for (const { input } of tail) {
      this.engine.apply(input, []);
      this.countEntry();
      yield;
    }
  }

  protected snapshotState(): unknown {
    return this.engine.snapshot();
  }
}
