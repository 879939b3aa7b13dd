import type { Commit, GameResources } from '../../domain/features/game-resources.js';
import type { CommitPriority } from '../../domain/features/playing/active-games.js';
import type { Meter } from '../meter.js';
import type { Cancel, Timers } from '../timers.js';

const MAX_BATCH = 1000;
/** A batch of this size has little left to gain by waiting, and a larger one would delay a tick. */
const FULL_BATCH = 200;
/** A batch costs as much as several moves, so the more games are running, the longer one is gathered. */
const RUNNING_GAMES_PER_STEP = 15;

/** How long a batch is gathered: for so many running games, and at most. */
const GATHER_MS: Readonly<Record<CommitPriority, readonly [each: number, most: number]>> = {
  now: [0, 0],
  wait: [1, 33],
  later: [250, 250],
};

export function higherPriority(one: CommitPriority, other: CommitPriority): CommitPriority {
  return GATHER_MS[one][1] < GATHER_MS[other][1] ? one : other;
}

interface Waiting<Given = Commit> {
  readonly commit: Given;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
}

/** Group commit: whatever arrives while the disk is busy goes to it together, for the price of one sync. */
export class CommitWriter {
  private readonly waiting: Waiting<() => Commit>[] = [];
  private busy = false;
  private priority: CommitPriority = 'later';
  private startedMs = -Infinity;
  private stopGathering: Cancel | undefined;

  constructor(
    private readonly resources: GameResources,
    private readonly timers: Timers,
    private readonly meter: Meter,
    private readonly runningGames: () => number,
  ) {}

  /** `commit` is asked for when its batch begins. Resolves once it is on disk. A game may have only one under way. */
  write(commit: () => Commit, priority: CommitPriority): Promise<void> {
    return new Promise((resolve, reject) => {
      this.hurry(this.waiting.push({ commit, resolve, reject }) < FULL_BATCH ? priority : 'now');
    });
  }

  /** Whatever is waiting goes to the disk with at least this priority. */
  hurry(priority: CommitPriority = 'now'): void {
    if (this.waiting.length > 0 && higherPriority(priority, this.priority) !== this.priority) {
      this.priority = priority;
      this.stopGathering?.();
      this.stopGathering = undefined;
    }
    this.schedule();
  }

  private schedule(): void {
    if (this.busy || this.waiting.length === 0 || this.stopGathering) return;
    const [each, most] = GATHER_MS[this.priority];
    const gatherMs = Math.min(most, each * Math.floor(this.runningGames() / RUNNING_GAMES_PER_STEP));
    const waitMs = this.startedMs + gatherMs - this.timers.elapsed();
    if (waitMs > 0) {
      this.stopGathering = this.timers.after(waitMs, () => this.hurry());
      return;
    }
    this.busy = true;
    this.timers.soon(() => void this.storeBatch());
  }

  private async storeBatch(): Promise<void> {
    const batch = this.waiting.splice(0, MAX_BATCH).map((it) => ({ ...it, commit: it.commit() }));
    this.priority = this.waiting.length > 0 ? 'now' : 'later';
    this.startedMs = this.timers.elapsed();
    await this.store(batch);
    this.meter.commitTime(this.timers.elapsed() - this.startedMs);
    this.busy = false;
    this.schedule();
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
