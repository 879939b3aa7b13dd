import type { Writable } from 'node:stream';
import type { WebSocket } from 'ws';
import type { BilledJob } from '../../runtime/jobs/jobs.js';
import { writeJson } from '../../runtime/jobs/json.js';
import type { Message } from '../../runtime/streams/stream-sink.js';
import type { Cancel } from '../../runtime/timers.js';
import type { Problems } from '../api/problem.js';
import { Sink } from './sink.js';

/** Turns frames into a subscription's results. A light frame is encoded at once, and a heavy one is completed in turns. */
export interface FrameEncoder {
  isHeavy(frame: Message): boolean;
  /** Returns undefined if every frame must be completed in turns. */
  encode(frame: Message): string | undefined;
  complete(frame: Message): Promise<unknown>;
}

interface SocketPeer {
  readonly socket: WebSocket;
  readonly connection: Writable;
  write(json: string | Buffer): void;
  writeNow(json: string): void;
  onSilenceChange(listener: (isSilent: boolean) => void): Cancel;
}

/**
 * One stream of a WebSocket. Frames are written straight to the socket: passing each through an async iterator
 * and graphql-js, per subscriber, costs about five times as much.
 */
export class SocketSink extends Sink {
  private readonly prefix: string;
  private readonly suffix: string;

  constructor(
    private readonly peer: SocketPeer,
    /** The text before and after each frame. */
    envelope: readonly [string, string],
    private readonly encoder: FrameEncoder,
    job: BilledJob,
    problems: Problems,
  ) {
    super(peer.connection, job, problems);
    const { socket } = peer;
    [this.prefix, this.suffix] = envelope;
    // graphql-ws does not end a subscription that is still starting.
    const end = (): void => this.end();
    if (socket.readyState === socket.CLOSED) end();
    socket.once('close', end);
    void this.ended.then(() => socket.off('close', end));
  }

  onSilenceChange(listener: (isSilent: boolean) => void): void {
    void this.ended.then(this.peer.onSilenceChange(listener));
  }

  /** Settles when the stream has ended, and rejects if it failed. */
  async completion(): Promise<void> {
    await this.ended;
    if (this.error) throw this.error;
  }

  /** Returns an iterator that yields nothing and ends with the stream, so that graphql-ws can report the end. */
  asIterator(): AsyncIterableIterator<never> {
    const done = { done: true, value: undefined } as const;
    const stop = (): Promise<typeof done> => {
      this.end();
      return Promise.resolve(done);
    };
    const iterator: AsyncIterableIterator<never> = {
      [Symbol.asyncIterator]: () => iterator,
      next: () => this.completion().then(() => done),
      return: stop,
      throw: stop,
    };
    return iterator;
  }

  protected isHeavy(frame: Message): boolean {
    return this.encoder.isHeavy(frame);
  }

  protected writeLight(frame: Message): number | undefined {
    const payload = this.encoder.encode(frame);
    if (payload === undefined) return undefined;
    const text = this.prefix + payload + this.suffix;
    // The frame of a turn comes just before the response to its move.
    if (frame.tick === null) this.peer.write(text);
    else this.peer.writeNow(text);
    return text.length;
  }

  protected async writeHeavy(frame: Message): Promise<number> {
    const json = await writeJson(await this.encoder.complete(frame), this.job, [this.prefix, this.suffix]);
    if (this.isWanted) this.peer.write(json);
    return json.length;
  }
}
