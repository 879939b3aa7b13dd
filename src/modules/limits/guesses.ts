import { Inject, Injectable } from '@nestjs/common';
import type { Logger } from 'pino';
import type { Payer } from '../../domain/features/job.js';
import { LOG } from '../../infra/log.js';
import { Broadcasts } from '../../runtime/broadcasts.js';
import { Timers } from '../../runtime/timers.js';
import { Buckets } from './buckets.js';
import { RateLimited } from './rate-limiter.js';

const MAX_IN_A_ROW = 10;
const SECONDS_PER_GUESS = 30;
/** An address may name any number of clients, so all of them together get the guesses of this many. */
const CLIENTS_PER_ADDRESS = 100;
const WARNING_GAP_MS = 60_000;

/**
 * Limits a client's wrong guesses at a secret, on all nodes together, and even where rate limits are off. Clients
 * behind an unlisted, private proxy are told apart too, so that one of them cannot lock out the rest.
 */
@Injectable()
export class Guesses {
  // The last guess overdraws its bucket.
  private readonly buckets = new Buckets(1 / SECONDS_PER_GUESS, (MAX_IN_A_ROW - 1) * SECONDS_PER_GUESS);
  private warnedAtMs = -Infinity;

  constructor(
    private readonly timers: Timers,
    private readonly broadcasts: Broadcasts,
    @Inject(LOG) private readonly log: Logger,
  ) {
    broadcasts.on('guess', (key) => this.count(key, 1));
  }

  /** `guess` returns something falsy if it is wrong. It is counted before it runs, or many could be made at once. */
  async make<T>(secret: string, { address, forwardedFor }: Payer, guess: () => T | Promise<T>): Promise<T> {
    const key = `${secret} ${address ?? ''}\n${forwardedFor ?? ''}`;
    const waits = [key, addressKeyOf(key)].map((it) => this.buckets.waitMs(it, this.timers.elapsed()));
    const seconds = Math.ceil(Math.max(...waits) / 1000);
    if (seconds > 0) {
      this.warn(secret, address);
      throw new RateLimited(`Too many wrong guesses at the ${secret}. Try again in ${seconds} s.`, seconds);
    }
    this.count(key, 1);
    const outcome = await guess();
    if (outcome) this.count(key, -1);
    else this.broadcasts.send('guess', key);
    return outcome;
  }

  private count(key: string, guesses: number): void {
    this.buckets.take(key, guesses, this.timers.elapsed());
    this.buckets.take(addressKeyOf(key), guesses / CLIENTS_PER_ADDRESS, this.timers.elapsed());
  }

  private warn(secret: string, address: string | undefined): void {
    if (this.timers.elapsed() < this.warnedAtMs + WARNING_GAP_MS) return;
    this.warnedAtMs = this.timers.elapsed();
    this.log.warn({ address }, `Too many wrong guesses at the ${secret}`);
  }
}

/** No header can hold a line break, so a client cannot make up another address's key. */
function addressKeyOf(clientKey: string): string {
  return clientKey.replace(/\n.*/, '');
}
