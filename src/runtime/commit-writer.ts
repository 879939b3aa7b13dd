import type { Commit, GameResources } from '../domain/features/game-resources.js';
import type { Meter } from './meter.js';
import type { Timers } from './timers.js';

const MAX_BATCH = 1000;

interface Waiting {
  readonly commit: Commit;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
}

/** Group commit: whatever arrives while the disk is busy goes to it together, for the price of one sync. */
export class CommitWriter {
  private readonly waiting: Waiting[] = [];
  private busy = false;

  constructor(
    private readonly resources: GameResources,
    private readonly timers: Timers,
    private readonly meter: Meter,
  ) {}

  /** Resolves once the commit is on disk. A game may have only one commit under way. */
  write(commit: Commit): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ commit, resolve, reject });
      this.schedule();
    });
  }

  private schedule(): void {
    if (this.busy || this.waiting.length === 0) return;
    this.busy = true;
    this.timers.soon(() => {
      const startMs = this.timers.elapsed();
      void this.store(this.waiting.splice(0, MAX_BATCH)).then(() => {
        this.meter.commitTime(this.timers.elapsed() - startMs);
        this.busy = false;
        this.schedule();
      });
    });
  }

  /**
   * A failed batch is tried again in halves, so that one game's bad row fails that game alone. If the batch
   * had in fact been stored, its commits are no longer the next of their games, and none is applied twice.
   */
  private async store(batch: readonly Waiting[]): Promise<void> {
    try {
      await this.resources.store(batch.map(({ commit }) => commit));
      for (const { resolve } of batch) resolve();
    } catch (error) {
      if (batch.length === 1) return batch[0]?.reject(error);
      const half = batch.length >> 1;
      await this.store(batch.slice(0, half));
      await this.store(batch.slice(half));
    }
  }
}
