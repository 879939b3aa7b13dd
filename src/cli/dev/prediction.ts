import { finish } from '../../domain/common/work.js';
import type { SavedEngine } from '../../domain/game/formats/format.js';
import { isMove } from '../../domain/game/engine/log-entry.js';
import { TickEngine } from '../../domain/game/engine/tick-engine.js';
import type { BenchGame } from './bench-game.js';

/** Only the end of the log can hold inputs that are still on their way. */
const RECENT_ENTRIES = 2000;

/**
 * Shows what synced play would, over a slow link. A client runs ahead of the server by the time that its inputs need to
 * get there, and knows the other seats' inputs only as far as the server's updates have come.
 */
export class Prediction {
  /** The latest ticks as the server would send them, oldest first. */
  private readonly updates: string[] = [];

  /** `leadTicks` is the latency of one way. */
  constructor(readonly leadTicks: number) {}

  /** Call this after every tick. */
  record({ game }: BenchGame): void {
    this.updates.push(JSON.stringify(game.ticking.share(true)));
    this.updates.splice(0, this.updates.length - this.leadTicks - 1);
  }

  /** Returns the game as this seat's client would have it now. */
  engineOf({ engine, rules, entries }: BenchGame, seat: number | null): TickEngine | undefined {
    const [known] = this.updates;
    if (known === undefined) return undefined;
    const predicted = new TickEngine(rules, engine.start, JSON.parse(known) as SavedEngine);
    if (seat === null) return predicted;
    for (const entry of entries.slice(-RECENT_ENTRIES))
      if (isMove(entry) && entry.seat === seat && entry.tick > predicted.tick) predicted.schedule(entry);
    finish(predicted.runTo(engine.tick + this.leadTicks));
    return predicted;
  }
}
