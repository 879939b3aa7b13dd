import { Pacer } from '../domain/features/ports.js';
import type { Work } from '../domain/model/work.js';
import type { Timers } from './timers.js';

const SLICE_MS = 2;

/** Gives all long work together one short slice per turn of the event loop, shared in rotation. */
export class SlicePacer extends Pacer {
  private spentMs = 0;
  private nextSlice: Promise<void> | undefined;

  constructor(private readonly timers: Timers) {
    super();
  }

  async run<T>(work: Work<T>): Promise<T> {
    for (;;) {
      while (this.spentMs >= SLICE_MS) await (this.nextSlice ??= this.awaitNextSlice());
      const start = this.timers.elapsed();
      const step = work.next();
      this.spentMs += this.timers.elapsed() - start;
      if (step.done) return step.value;
      // Lets the other work that shares this slice go first.
      await Promise.resolve();
    }
  }

  private async awaitNextSlice(): Promise<void> {
    await new Promise<void>((resolve) => this.timers.soon(resolve));
    this.spentMs = 0;
    this.nextSlice = undefined;
  }
}
