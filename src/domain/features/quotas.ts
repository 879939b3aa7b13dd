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
  private countedAt = 0;

  constructor(
    private readonly players: PlayerResources,
    private readonly limits: QuotaLimits,
    private readonly clock: Clock,
  ) {}

  /** Throws unless the player has room for this much more, which then counts as used. */
  async take(playerId: string, more: Usage): Promise<void> {
    if (this.clock.now() > this.countedAt + RECOUNT_MS) {
      this.estimates.clear();
      this.countedAt = this.clock.now();
    }
    const estimate = this.estimates.get(playerId);
    if (!estimate || this.refusal(estimate, more)) {
      const counted = await this.players.usage(playerId);
      const refusal = this.refusal(counted, more);
      if (refusal) throw refusal;
      // Requests that counted together must not erase each other's share.
      if (this.estimates.get(playerId) === estimate) this.estimates.set(playerId, counted);
    }
    this.note(playerId, more);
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
