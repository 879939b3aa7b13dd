import { Timers } from '../../src/runtime/timers.js';

export const TICK_MS = 1000 / 60;

/** Lets promises and immediates that are ready run. */
export const settle = () => new Promise<void>((resolve) => setImmediate(resolve));

/** A clock that moves only when a test says so. */
export class FakeTimers extends Timers {
  private elapsedMs = 0;
  private readings = 0;
  private readonly timers = new Set<{ dueMs: number; callback: () => void }>();

  constructor(private readonly epochMs = Date.UTC(2030, 0, 1)) {
    super();
  }

  now() {
    return this.epochMs + Math.floor(this.elapsedMs) + ++this.readings / 1024;
  }

  elapsed() {
    return this.elapsedMs;
  }

  after(delayMs: number, callback: () => void) {
    // A little late, as a real timer is; exactly on time, rounding would decide whether a tick is due.
    const timer = { dueMs: this.elapsedMs + Math.max(delayMs, 0) + 1e-6, callback };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  soon(callback: () => void) {
    setImmediate(callback);
  }

  /** Fires the timers that fall due, each at its time, and waits for `between` after each. */
  async advance(ms: number, between: () => Promise<unknown> = settle) {
    const endMs = this.elapsedMs + ms + 1e-3;
    for (;;) {
      const [next] = [...this.timers].filter(({ dueMs }) => dueMs <= endMs).sort((a, b) => a.dueMs - b.dueMs);
      if (!next) break;
      this.timers.delete(next);
      this.elapsedMs = Math.max(this.elapsedMs, next.dueMs);
      next.callback();
      await between();
    }
    this.elapsedMs = Math.max(this.elapsedMs, endMs - 1e-3);
  }

  /** Time passes and no timer fires, as when the process is held up. */
  stall(ms: number) {
    this.elapsedMs += ms;
  }
}
