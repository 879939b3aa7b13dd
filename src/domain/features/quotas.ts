import { limitExceeded } from '../model/errors.js';
import type { PlayerResources, Usage } from './player-resources.js';
import type { Clock } from './ports.js';

export abstract class QuotaLimits {
  abstract readonly maxSavedGamesPerPlayer: number;
  abstract readonly maxMegabytesPerPlayer: number;
}

const MEGABYTE = 1024 * 1024;
const RECOUNT_MS = 60_000;

/** Bounds what a player may store. Counting is slow, so it keeps an estimate, and counts again before it refuses. */
export class Quotas {
  private readonly estimates = new Map<string, Usage>();
  /** Settles when all that a player has been given room for is stored. */
  private readonly storing = new Map<string, Promise<void>>();
  private countedAt = 0;

  constructor(
    private readonly players: PlayerResources,
    private readonly limits: QuotaLimits,
    private readonly clock: Clock,
  ) {}

  /** Throws unless the player has room for this much more, which then counts as used and is stored by `store`. */
  async take(playerId: string, more: Usage, store?: () => Promise<void>): Promise<void> {
    if (this.clock.now() > this.countedAt + RECOUNT_MS) {
      this.estimates.clear();
      this.storing.clear();
      this.countedAt = this.clock.now();
    }
    const estimate = this.estimates.get(playerId);
    if (!estimate || this.refusal(estimate, more)) {
      // A count misses what has been let in and is not stored yet.
      const before = this.storing.get(playerId);
      await before;
      const counted = await this.players.usage(playerId);
      const refusal = this.refusal(counted, more);
      if (refusal) throw refusal;
      if (this.storing.get(playerId) !== before) return this.take(playerId, more, store);
      this.estimates.set(playerId, counted);
    }
    this.note(playerId, more);
    if (!store) return;
    const stored = store();
    this.storing.set(
      playerId,
      Promise.allSettled([this.storing.get(playerId), stored]).then(() => undefined),
    );
    await stored;
  }

  /** For what is known only once it has been stored. */
  note(playerId: string, { games, bytes }: Usage): void {
    const used = this.estimates.get(playerId);
    if (used) this.estimates.set(playerId, { games: used.games + games, bytes: used.bytes + bytes });
  }

  private refusal(used: Usage, more: Usage): Error | undefined {
    const { maxSavedGamesPerPlayer: games, maxMegabytesPerPlayer: megabytes } = this.limits;
    if (more.games > 0 && used.games + more.games > games)
      return limitExceeded(games, 'saved games a player');
    return used.bytes + more.bytes > megabytes * MEGABYTE
      ? limitExceeded(megabytes, 'MB stored a player')
      : undefined;
  }
}
