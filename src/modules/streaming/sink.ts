import type { Writable } from 'node:stream';
import { GridcadeError } from '../../domain/common/errors.js';
import { Stopped } from '../../domain/features/job.js';
import type { Bill } from '../../runtime/jobs/bill.js';
import type { BilledJob } from '../../runtime/jobs/jobs.js';
import {
  isFrame,
  MAX_WAITING_FRAMES,
  type Message,
  type StreamSink,
} from '../../runtime/streams/stream-sink.js';
import type { Problems } from '../api/problem.js';

/** A connection with more than this unsent is behind, and skips frames until it has caught up. */
const MAX_BUFFERED_BYTES = 1024 * 1024;

export function isBehind(connection: Writable): boolean {
  return connection.writableLength > MAX_BUFFERED_BYTES;
}

/** Weighing a frame costs as much as encoding it, so a frame with few changes after a small one is not weighed. */
const SMALL_FRAME_BYTES = 8192;
const FEW_CHANGES = 50;

/** All streams of a connection share one promise, so that it has only one listener. */
const drains = new WeakMap<Writable, Promise<void>>();

/** Writes a stream's frames to a connection in order, charges for them, and reports when the viewer falls behind. */
export abstract class Sink implements StreamSink {
  readonly ended: Promise<void>;
  protected error: GridcadeError | undefined;
  private resolveEnded: (() => void) | undefined;

  private readonly bill: Bill;
  /** How many frames wait in the outbox. */
  private posted = 0;
  /** A heavy frame, and those behind it. */
  private queue: Promise<void> = Promise.resolve();
  private queued = 0;
  private lastBytes = Infinity;

  constructor(
    protected readonly connection: Writable,
    protected readonly job: BilledJob,
    private readonly problems: Problems,
  ) {
    this.bill = job.bill;
    this.ended = new Promise((resolve) => (this.resolveEnded = resolve));
  }

  protected abstract isHeavy(frame: Message): boolean;

  /** Returns how many bytes it wrote, or undefined if the frame must go through `writeHeavy`. */
  protected abstract writeLight(frame: Message): number | undefined;

  protected abstract writeHeavy(frame: Message): Promise<number>;

  /** Runs the operation that feeds this sink. If the operation throws, the sink ends. */
  async open(start: () => Promise<unknown>): Promise<void> {
    try {
      await start();
    } catch (error) {
      this.end();
      throw error;
    }
  }

  send(frame: Message): boolean {
    if (!this.resolveEnded) return true;
    this.posted++;
    this.job.post(() => {
      this.posted--;
      if (this.resolveEnded || this.isWanted) this.write(frame);
    });
    return !isBehind(this.connection) && this.unwritten < MAX_WAITING_FRAMES && this.bill.overdrawnMs === 0;
  }

  async drained(): Promise<void> {
    await this.written();
    await this.job.paidUp();
    if (isBehind(this.connection)) await drainOf(this.connection);
  }

  /** A stream that completes sends its last frames first. */
  end(error?: GridcadeError): void {
    const { resolveEnded } = this;
    if (!resolveEnded) return;
    this.error = error;
    this.resolveEnded = undefined;
    if (this.unwritten === 0 || error) resolveEnded();
    else
      void this.written().then(() => {
        // A server that is stopping drops the frames that wait, so the stream must not look complete.
        this.error ??= this.job.shutdown;
        resolveEnded();
      });
  }

  /** Whether a frame that has had to wait may still be written. */
  protected get isWanted(): boolean {
    return !this.error && !this.job.reasonToStop();
  }

  private get unwritten(): number {
    return this.posted + this.queued;
  }

  private async written(): Promise<void> {
    if (this.posted > 0) await new Promise<void>((resolve) => this.job.post(resolve));
    await this.queue;
  }

  private write(frame: Message): void {
    try {
      const isLight = this.queued === 0 && (this.isSurelyLight(frame) || !this.isHeavy(frame));
      const bytes = isLight ? this.writeLight(frame) : undefined;
      this.lastBytes = bytes ?? Infinity;
      if (bytes === undefined) this.enqueue(frame);
      else this.bill.addFrame(bytes);
    } catch (error) {
      this.fail(error);
    }
  }

  private isSurelyLight(frame: Message): boolean {
    if (this.lastBytes >= SMALL_FRAME_BYTES) return false;
    if (isFrame(frame)) return !frame.board && frame.changes.length + frame.events.length < FEW_CHANGES;
    return !frame.snapshot && !frame.moves && !frame.draws;
  }

  private enqueue(frame: Message): void {
    this.queued++;
    this.queue = this.queue
      .then(async () => this.bill.addFrame(this.isWanted ? await this.writeHeavy(frame) : 0))
      .catch((error: unknown) => this.fail(error))
      .finally(() => this.queued--);
  }

  private fail(error: unknown): void {
    if (error instanceof Stopped) return;
    // Also if the stream has been completed meanwhile.
    this.error ??= error instanceof GridcadeError ? error : this.problems.fault(error);
    this.end(this.error);
  }
}

function drainOf(connection: Writable): Promise<void> {
  let drain = drains.get(connection);
  if (!drain) {
    drain = new Promise((resolve) => {
      connection.once('drain', () => {
        drains.delete(connection);
        resolve();
      });
    });
    drains.set(connection, drain);
  }
  return drain;
}
