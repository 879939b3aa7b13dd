import type { Timers } from '../timers.js';
import { FairQueue } from './fair-queue.js';

/** Frames are written at once for this long in a turn of the event loop. A full tick loop needs about as much. */
const BURST_MS = 10;
/** The frames that had to wait get this much of each turn. A frame that seems to take longer has met a stall. */
const SLICE_MS = 2;
/** A write counts for at least this much, since its system call may come only when the turn ends. */
const MIN_WRITE_MS = 0.01;

/** Keeps a large audience from holding up the ticks. Frames that do not fit into a turn wait, and their owners alternate. */
export class Outbox {
  private readonly waiting = new FairQueue<() => void>();
  private spentMs = 0;
  private awake = false;

  constructor(private readonly timers: Timers) {}

  /** Calls `write` now or soon, after the owner's earlier ones. It must not throw. */
  post(owner: string, write: () => void): void {
    const isNext = this.waiting.size === 0 || this.waiting.of(owner).length === 0;
    if (isNext && this.spentMs < BURST_MS) this.spendOn(write);
    else this.waiting.add(owner, write);
    this.wake();
  }

  private spendOn(write: () => void): void {
    const startMs = this.timers.elapsed();
    write();
    this.spentMs += Math.min(Math.max(this.timers.elapsed() - startMs, MIN_WRITE_MS), SLICE_MS);
  }

  private wake(): void {
    if (this.awake) return;
    this.awake = true;
    this.timers.soon(this.turn);
  }

  private readonly turn = (): void => {
    this.awake = false;
    this.spentMs = 0;
    while (this.spentMs < SLICE_MS) {
      const write = this.waiting.take();
      if (!write) return;
      this.spendOn(write);
    }
    this.wake();
  };
}
