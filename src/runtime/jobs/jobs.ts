import type { EventEmitter } from 'node:events';
import type { Work } from '../../domain/common/work.js';
import { type Job, type Payer, Stopped } from '../../domain/features/job.js';
import { Bill, type Ledger } from './bill.js';
import { compress, decompress } from './json.js';
import type { Scheduler } from './scheduler.js';

/** How long a job runs before it lets the next have a turn. */
const TURN_MS = 1;

/** Where a job's caller waits for the response. `isGone` may change with each of the connection's `events`. */
export interface CallerConnection {
  readonly connection: EventEmitter;
  readonly events: readonly string[];
  isGone(): boolean;
}

/** Opens the jobs of requests. */
export class Jobs {
  constructor(
    private readonly scheduler: Scheduler,
    private readonly ledger: Ledger,
  ) {}

  open(payer: Payer, caller?: CallerConnection): BilledJob {
    return new BilledJob(this.scheduler, new Bill(payer, this.ledger), caller);
  }
}

/** For the server's own work, which nobody pays for. All of one `kind` take turns as one player does. */
export function ownJob(scheduler: Scheduler, kind: string): BilledJob {
  return new BilledJob(scheduler, new Bill({ address: kind }, { debit: () => 0 }), undefined);
}

export class BilledJob implements Job {
  usedMs = 0;
  private underWay = false;
  private advancingSinceMs: number | undefined;

  constructor(
    private readonly scheduler: Scheduler,
    readonly bill: Bill,
    private readonly caller: CallerConnection | undefined,
  ) {}

  get owner(): string {
    return this.bill.playerId ?? this.bill.address ?? '';
  }

  get payer(): Payer {
    const { address, forwardedFor, playerId, credit } = this.bill;
    return { address, forwardedFor, playerId, credit };
  }

  async run<T>(work: Work<T>): Promise<T> {
    const { scheduler } = this;
    try {
      let step = await scheduler.watchdog.runSoon(() =>
        scheduler.hasTimeFor(this.owner) ? this.advance(work) : undefined,
      );
      while (!step?.done) {
        await this.turn();
        step = scheduler.watchdog.run(() => this.advance(work));
      }
      return step.value;
    } catch (error) {
      // The watchdog skips the `finally` of `advance`.
      if (this.advancingSinceMs !== undefined) this.stopAdvancing(this.advancingSinceMs);
      throw error;
    }
  }

  async *feed<T>(pieces: Iterable<T> | AsyncIterable<T>): AsyncIterable<T> {
    for await (const piece of pieces) {
      const endTurn = await this.takeTurn();
      yield piece;
      endTurn();
    }
  }

  /** For a step that a library takes by itself: resolves in a turn, with the function to call when the step is done. */
  async takeTurn(): Promise<() => void> {
    const { timers } = this.scheduler;
    await this.turn();
    const startMs = timers.elapsed();
    return () => this.spend(timers.elapsed() - startMs);
  }

  /** For writing one frame of a stream: see `Outbox`. */
  post(write: () => void): void {
    this.scheduler.outbox.post(this.owner, write);
  }

  async delegate<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { caller, scheduler } = this;
    const controller = new AbortController();
    const check = (): void => {
      const reason = this.reasonToStop();
      if (reason) controller.abort(reason);
    };
    check();
    scheduler.on('stop', check);
    for (const event of caller?.events ?? []) caller?.connection.on(event, check);
    try {
      return await work(controller.signal);
    } finally {
      scheduler.off('stop', check);
      for (const event of caller?.events ?? []) caller?.connection.off(event, check);
    }
  }

  compress(value: unknown): Promise<string> {
    return compress(value, this);
  }

  decompress(text: string): Promise<unknown> {
    return decompress(text, this);
  }

  charge(ms: number): void {
    this.bill.addTime(ms);
  }

  /** Resolves when its payer may spend again. */
  async paidUp(): Promise<void> {
    while (this.bill.checkOverdraft() > 0 && !this.reasonToStop())
      await new Promise<void>((resolve) => this.scheduler.timers.after(this.bill.overdrawnMs, resolve));
  }

  get shutdown(): Stopped | undefined {
    return this.scheduler.stopped ? new Stopped('The server is shutting down.') : undefined;
  }

  reasonToStop(): Stopped | undefined {
    return this.shutdown ?? (this.caller?.isGone() ? new Stopped('The caller went away.') : undefined);
  }

  /** Does one turn's worth of the work. */
  private advance<T>(work: Work<T>): IteratorResult<unknown, T> {
    const { timers } = this.scheduler;
    const startMs = (this.advancingSinceMs = timers.elapsed());
    try {
      let step = work.next();
      while (!step.done && timers.elapsed() - startMs < TURN_MS) step = work.next();
      return step;
    } finally {
      this.stopAdvancing(startMs);
    }
  }

  private stopAdvancing(startMs: number): void {
    this.advancingSinceMs = undefined;
    this.spend(this.scheduler.timers.elapsed() - startMs);
  }

  private spend(ms: number): void {
    this.underWay = true;
    this.usedMs += ms;
    this.scheduler.spend(ms);
    this.charge(ms);
  }

  /** Short work is never stopped, so that a move counts even if its player closes the page right after it. */
  private async turn(): Promise<void> {
    const isLong = this.usedMs >= TURN_MS || this.scheduler.isCrowded(this.owner);
    await this.scheduler.turn(this.owner, this.underWay, this.usedMs);
    const reason = isLong ? this.reasonToStop() : undefined;
    if (reason) throw reason;
  }
}
