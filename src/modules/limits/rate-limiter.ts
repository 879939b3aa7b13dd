import { Inject, Injectable } from '@nestjs/common';
import { GridcadeError } from '../../domain/model/errors.js';
import { Timers } from '../../runtime/timers.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { Buckets } from './buckets.js';

const BYTES_A_POINT = 1024;

export type Payer = 'player' | 'address';

export class RateLimited extends GridcadeError {
  constructor(
    message: string,
    readonly retryAfter: number,
  ) {
    super('RATE_LIMITED', message);
  }
}

/** What a request or a socket message costs before anything in it is read. */
export function pointsFor(bytes: number): number {
  return 1 + bytes / BYTES_A_POINT;
}

/** Limits work per player and per address. A point is about what one move costs the server. */
@Injectable()
export class RateLimiter {
  private readonly buckets: Record<Payer, Buckets> | undefined;

  constructor(
    @Inject(SETTINGS) { rateLimit, rateLimitPerPlayer, rateLimitPerAddress }: Settings,
    private readonly timers: Timers,
  ) {
    if (rateLimit)
      this.buckets = { player: new Buckets(rateLimitPerPlayer), address: new Buckets(rateLimitPerAddress) };
  }

  /** Throws RATE_LIMITED if the payer has used up its points. */
  charge(payer: Payer, key: string, points: number): void {
    const waitMs = this.waitMs(payer, key);
    if (waitMs > 0) {
      const limit = `${this.buckets?.[payer].pointsPerSecond ?? 0} points a second per ${payer}`;
      throw new RateLimited(`Too many requests: the limit is ${limit}.`, Math.ceil(waitMs / 1000));
    }
    this.note(payer, key, points);
  }

  /** For work that has been done already. */
  note(payer: Payer, key: string, points: number): void {
    this.buckets?.[payer].take(key, points, this.timers.elapsed());
  }

  waitMs(payer: Payer, key: string): number {
    return this.buckets?.[payer].waitMs(key, this.timers.elapsed()) ?? 0;
  }
}
