import { EventEmitter } from 'node:events';
import { NO_WATCHDOG } from '../../domain/game/engine/watchdog.js';
import type { Timers } from '../timers.js';
import { FairQueue } from './fair-queue.js';
import { Outbox } from './outbox.js';

/** All jobs together get this much of a turn of the event loop. */
const SLICE_MS = 2;
/** An owner's further jobs wait until one of these has ended, which bounds the memory of work that is half done. */
const JOBS_UNDER_WAY = 4;
/** A job that has run this long may hold much memory. An owner's long jobs are finished one by one. */
const LONG_MS = 50;

/** A place in an owner's queue, and the job that has it. */
interface Place {
  readonly owner: string;
  job: { readonly usedMs: number; resume(): void };
}

/** Shares out the time between ticks: among owners in rotation, and likewise among each owner's jobs. */
export class Scheduler extends EventEmitter<{ stop: [] }> {
  stopped = false;
  readonly outbox: Outbox;
  private readonly waiting = new FairQueue<Place>();
  private spentMs = 0;
  private awake = false;

  constructor(
    readonly timers: Timers,
    readonly watchdog = NO_WATCHDOG,
  ) {
    super();
    this.setMaxListeners(0);
    this.outbox = new Outbox(timers);
  }

  /** Most work is short, and is best done at once. */
  hasTimeFor(owner: string): boolean {
    return this.spentMs < SLICE_MS && !this.isCrowded(owner);
  }

  isCrowded(owner: string): boolean {
    return this.waiting.size > 0 && this.waiting.of(owner).length >= JOBS_UNDER_WAY;
  }

  turn(owner: string, underWay: boolean, usedMs: number): Promise<void> {
    return new Promise((resume) => {
      this.waiting.add(owner, { owner, job: { usedMs, resume } }, underWay ? JOBS_UNDER_WAY - 1 : undefined);
      this.wake();
    });
  }

  spend(ms: number): void {
    this.spentMs += ms;
    if (this.spentMs >= SLICE_MS) this.wake();
  }

  /** Stops every long job at its next turn. */
  stop(): void {
    this.stopped = true;
    this.emit('stop');
  }

  /** A long job changes places with the one of its owner's that has come furthest. */
  private resumeNext(): void {
    const next = this.waiting.take();
    if (!next) return;
    if (next.job.usedMs >= LONG_MS) {
      const furthest = this.waiting
        .of(next.owner)
        .reduce((a, b) => (b.job.usedMs > a.job.usedMs ? b : a), next);
      [next.job, furthest.job] = [furthest.job, next.job];
    }
    next.job.resume();
  }

  private wake(): void {
    if (this.awake) return;
    this.awake = true;
    this.timers.soon(() => {
      this.awake = false;
      this.spentMs = 0;
      this.resumeNext();
      if (this.waiting.size > 0) this.wake();
    });
  }
}
