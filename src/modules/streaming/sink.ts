import type { Writable } from 'node:stream';
import type { GridcadeError } from '../../domain/model/errors.js';
import type { Frame } from '../../domain/model/frame.js';
import type { FrameSink } from '../../runtime/frame-sink.js';

/** A connection with more than this unsent is behind, and skips frames until it has caught up. */
const MAX_BUFFERED_BYTES = 1024 * 1024;

export function isBehind(connection: Writable): boolean {
  return connection.writableLength > MAX_BUFFERED_BYTES;
}

/** One wait per connection, however many of its streams are behind. */
const drains = new WeakMap<Writable, Promise<void>>();

/** What streams over server-sent events and over WebSockets have in common. */
export abstract class Sink implements FrameSink {
  readonly ended: Promise<void>;
  protected error: GridcadeError | undefined;
  private resolveEnded: (() => void) | undefined;

  constructor(protected readonly connection: Writable) {
    this.ended = new Promise((resolve) => (this.resolveEnded = resolve));
  }

  protected abstract write(frame: Frame): void;

  /** Runs the operation that feeds this sink. If that refuses, nothing stays attached to the sink. */
  async open(start: () => Promise<unknown>): Promise<void> {
    try {
      await start();
    } catch (error) {
      this.end();
      throw error;
    }
  }

  send(frame: Frame): boolean {
    if (this.resolveEnded) this.write(frame);
    return !isBehind(this.connection);
  }

  drained(): Promise<void> {
    const { connection } = this;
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

  end(error?: GridcadeError): void {
    if (!this.resolveEnded) return;
    this.error = error;
    this.resolveEnded();
    this.resolveEnded = undefined;
  }
}
