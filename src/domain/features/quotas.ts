import { DAY_MS } from '../common/time.js';
import { limitExceeded } from '../common/errors.js';
import type { Capacity } from './capacity.js';
import type { Payer } from './job.js';
import type { PlayerResources, Usage } from './player-resources.js';
import type { Clock } from './ports.js';
import type { Shares } from './shares.js';

export abstract class QuotaLimits {
  abstract readonly maxSavedGamesPerPlayer: number;
  abstract readonly maxMegabytesPerPlayer: number;
  abstract readonly maxMegabytesPerDay: number;
}

const MEGABYTE = 1024 * 1024;
const RECOUNT_MS = 60_000;

interface Estimate {
  used: Usage;
  countedAt: number;
  seenAt: number;
  /** Settles when everything that the player has been granted room for is stored. */
  storing?: Promise<void>;
}

/**
 * Bounds what a player may store. Counting is slow, so it keeps an estimate, and counts again before it refuses.
 * Guests are free, so it also bounds what is added in a day: in all, and from one address.
 */
export class Quotas {
  private readonly estimates = new Map<string, Estimate>();
  private sweptAt = 0;
  private today: { readonly day: number; readonly added: Capacity<never> } | undefined;

  constructor(
    private readonly players: PlayerResources,
    private readonly limits: QuotaLimits,
    private readonly clock: Clock,
    private readonly shares: Shares,
  ) {}

  /** Reserves room for the player and then calls `store`. Throws if the quota is full. */
  async take(playerId: string, more: Usage, store?: () => Promise<void>): Promise<void> {
    const estimate = this.estimateOf(playerId);
    this.checkRoomToday(playerId, more, estimate.seenAt);
    if (estimate.seenAt > estimate.countedAt + RECOUNT_MS || this.refusal(estimate.used, more)) {
      // A count would miss the writes that have been admitted but are not stored yet.
      const before = estimate.storing;
      await before;
      const counted = await this.players.usage(playerId);
      const refusal = this.refusal(counted, more);
      if (refusal) throw refusal;
      if (estimate.storing !== before) return this.take(playerId, more, store);
      estimate.used = counted;
      estimate.countedAt = estimate.seenAt;
    }
    this.note(playerId, more);
    if (!store) return;
    const stored = store();
    estimate.storing = Promise.allSettled([estimate.storing, stored]).then(() => undefined);
    await stored;
  }

  /** Counts usage whose size was not known in advance. */
  note(playerId: string, { games, bytes }: Usage): void {
    this.today?.added.spend(this.addressOf(playerId), bytes / MEGABYTE);
    const estimate = this.estimates.get(playerId);
    if (estimate) estimate.used = { games: estimate.used.games + games, bytes: estimate.used.bytes + bytes };
  }

  /** A move reserves no bytes. The daily total never refuses it, so games that are under way can go on. */
  private checkRoomToday(playerId: string, { bytes }: Usage, now: number): void {
    const day = Math.floor(now / DAY_MS);
    if (this.today?.day !== day)
      this.today = { day, added: this.shares.capacity('MB stored today', this.limits.maxMegabytesPerDay) };
    const [{ added }, payer] = [this.today, this.addressOf(playerId)];
    const refusal = bytes > 0 ? added.refusal(payer, bytes / MEGABYTE) : added.shareRefusal(payer, 0);
    if (refusal) throw refusal;
  }

  /** A player is limited by their quota, so only their address needs a share. */
  private addressOf(playerId: string): Payer {
    return { address: this.shares.payerOf(playerId).address };
  }

  private estimateOf(playerId: string): Estimate {
    const now = this.clock.now();
    const estimate = this.estimates.get(playerId) ?? {
      used: { games: 0, bytes: 0 },
      countedAt: -Infinity,
      seenAt: now,
    };
    estimate.seenAt = now;
    this.estimates.set(playerId, estimate);
    if (now > this.sweptAt + RECOUNT_MS) {
      for (const [id, { seenAt }] of this.estimates) if (now > seenAt + RECOUNT_MS) this.estimates.delete(id);
      this.sweptAt = now;
    }
    return estimate;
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
