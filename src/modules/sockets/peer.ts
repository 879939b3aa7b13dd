import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import { checkLimit } from '../../domain/common/errors.js';
import { HEAVY_BYTES } from '../../domain/common/weight.js';
import type { CallerConnection, Jobs } from '../../runtime/jobs/jobs.js';
import { Heartbeat, type Heartbeats } from '../../runtime/streams/heartbeats.js';
import type { Cancel, Timers } from '../../runtime/timers.js';
import { checkGraphqlSize, MAX_JSON_BYTES, MAX_WRAPPED_UPLOAD_BYTES } from '../api/body.js';
import { readBody } from '../api/json-body.js';
import type { Connections } from '../limits/connections.js';
import { pointsFor, type RateLimiter } from '../limits/rate-limiter.js';
import { gatherWrites, sendText } from '../streaming/send-text.js';
import { isBehind, type Sink } from '../streaming/sink.js';
import { onUnfinishedMessage } from './unfinished-messages.js';

const MAX_OPERATIONS = 1000;
const MAX_SUBSCRIPTIONS = 100;
/** Refusing a message is work too, so the server stops reading from a client that is this far over its rate limit. */
const MAX_OVERDRAFT_MS = 1000;
/** RFC 6455, section 5.5. */
const MAX_REASON_BYTES = 123;
/** A running game sends a message at least this often. */
const MAX_POSTPONED_MS = 1000;
const TRY_AGAIN_LATER = 1013;
/** How long a client has to read why its socket was closed. */
export const CLOSE_TIMEOUT_MS = 1000;

/** What the upgrade request says about a client. */
interface Handshake {
  readonly address: string;
  readonly forwardedFor: string | undefined;
  readonly requestId: string;
  readonly authorization: string | undefined;
}

interface PeerServices {
  readonly limiter: RateLimiter;
  readonly connections: Connections;
  readonly timers: Timers;
  readonly jobs: Jobs;
  readonly heartbeats: Heartbeats;
}

/** The server's side of a socket's subprotocol. */
export interface Session {
  /** Gets a message as text or, if it had to wait, as parsed JSON. Settles when the message's operation has ended. */
  receive(content: unknown): Promise<void> | undefined;
  closed?(code: number, reason: string): Promise<void>;
}

/** The client of one WebSocket. This keeps its messages in order and holds them to the limits. */
export class Peer {
  /** Whether it is a gridcade/client that has made a move. */
  hasMoved = false;
  /** For a job that stops only when the socket closes. */
  readonly caller: CallerConnection;
  private readonly streams = new Map<string | number, Sink>();
  private readonly heartbeat = new Heartbeat(() => {
    gatherWrites(this.connection);
    this.socket.ping();
  });
  /** Messages that wait for the next one, and the timer that sends them if none comes. */
  private postponed: { readonly texts: string[]; readonly cancel: Cancel } | undefined;
  private operations = 0;
  /** The message that the session is being given. */
  private message: Buffer | undefined;
  /** Settles when the last queued message has been parsed. Later messages must not overtake a large one. */
  private parsing: Promise<unknown> | undefined;

  constructor(
    readonly socket: WebSocket,
    readonly connection: Duplex,
    readonly handshake: Handshake,
    private readonly services: PeerServices,
  ) {
    this.caller = { connection: socket, events: ['close'], isGone: () => !this.isOpen };
    onUnfinishedMessage(socket, connection, (bytes) => this.countUnfinished(bytes));
    connection.once('close', () => services.connections.releaseBytes(this));
  }

  /** Whether the client has moved, or has a seat in a synced game or in a game of several players. */
  get isPlaying(): boolean {
    return this.hasMoved || this.heartbeat.listeners.size > 0;
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  async receive(message: Buffer, session: Session): Promise<void> {
    const { connections } = this.services;
    const isLarge = message.length > HEAVY_BYTES;
    this.operations++;
    if (isLarge) connections.holdBytes(message, this.handshake.address, message.length);
    try {
      const bytes = Math.min(message.length, MAX_JSON_BYTES);
      const waits = isLarge || this.parsing !== undefined;
      if (waits) this.noteTraffic(bytes);
      const content = waits ? await this.parseInTurn(message) : message.toString();
      this.message = message;
      const handling = session.receive(content);
      this.message = undefined;
      if (!waits) this.noteTraffic(bytes);
      await handling;
      // The rest of an upload is charged afterwards, or the upload would be refused for its own size.
      if (message.length > MAX_JSON_BYTES) this.noteTraffic(message.length - MAX_JSON_BYTES);
    } finally {
      this.operations--;
      if (isLarge) connections.releaseBytes(message);
    }
  }

  /** Throws if the operation that is being received is over a limit. Returns the size of its message. */
  checkMessage(uploadFields: readonly string[]): number {
    this.services.limiter.charge('address', this.handshake.address, 0);
    checkLimit(this.operations, MAX_OPERATIONS, 'operations under way on a socket');
    if (this.message) checkGraphqlSize(this.message, uploadFields);
    return this.message?.length ?? Infinity;
  }

  /** What is written in one turn, such as a frame and a response, goes out in one system call. */
  write(json: string | Buffer): void {
    gatherWrites(this.connection);
    this.writeNow(json);
  }

  /** For a message that no other will follow in this turn. */
  writeNow(json: string | Buffer): void {
    this.heartbeat.beforeMessage();
    if (this.postponed) this.sendPostponed();
    if (typeof json === 'string') sendText(this.socket, this.connection, json);
    else this.socket.send(json, { binary: false });
  }

  /** For a message that is in no hurry, and so can wait to share a system call with the next one. */
  writeWithNext(json: string): void {
    const { timers } = this.services;
    this.postponed ??= { texts: [], cancel: timers.after(MAX_POSTPONED_MS, () => this.sendPostponed()) };
    this.postponed.texts.push(json);
  }

  close(code: number | undefined, reason = ''): void {
    this.socket.close(code, Buffer.byteLength(reason) > MAX_REASON_BYTES ? undefined : reason);
  }

  onSilenceChange(listener: (isSilent: boolean) => void): Cancel {
    return this.services.heartbeats.onSilenceChange(this.heartbeat, listener);
  }

  /** Throws if the socket has too many streams. */
  openStream<T extends Sink>(id: string | number, open: () => T): T {
    checkLimit(this.streams.size + 1, MAX_SUBSCRIPTIONS, 'subscriptions a socket');
    const sink = open();
    this.streams.set(id, sink);
    void sink.ended.then(() => this.streams.delete(id));
    return sink;
  }

  endStream(id: string | number): void {
    this.streams.get(id)?.end();
  }

  /** Charges for a message. Stops reading from a client that floods the server or does not read its responses. */
  noteTraffic(bytes: number): void {
    const { limiter, timers } = this.services;
    const { address } = this.handshake;
    this.heartbeat.heard();
    limiter.note('address', address, pointsFor(bytes));
    if (this.socket.isPaused) return;
    const waitMs = limiter.waitMs('address', address);
    const resume = (): void => this.socket.resume();
    if (isBehind(this.connection)) this.connection.once('drain', resume);
    else if (waitMs > MAX_OVERDRAFT_MS) timers.after(waitMs, resume);
    else return;
    this.socket.pause();
  }

  private sendPostponed(): void {
    const { texts = [], cancel } = this.postponed ?? {};
    this.postponed = undefined;
    cancel?.();
    gatherWrites(this.connection);
    for (const text of texts) sendText(this.socket, this.connection, text);
  }

  /** Half a message cannot be refused by itself, so the socket is closed if there is no room for it. */
  private countUnfinished(bytes: number): void {
    // ws discards what follows a message that is too large.
    const held = Math.min(bytes, MAX_WRAPPED_UPLOAD_BYTES);
    const refusal = this.services.connections.holdBytes(this, this.handshake.address, held);
    if (!refusal) return;
    this.close(TRY_AGAIN_LATER, refusal.message);
    // ws would go on buffering until the client had confirmed the close.
    this.socket.pause();
    setTimeout(() => this.socket.terminate(), CLOSE_TIMEOUT_MS).unref();
  }

  /** A message that is not JSON becomes an empty text, which the session refuses. */
  private parseInTurn(message: Buffer): Promise<unknown> {
    const job = this.services.jobs.open({ address: this.handshake.address });
    const parsed = Promise.resolve(this.parsing)
      .then(() => readBody(message, job))
      .catch(() => '')
      .finally(() => {
        if (this.parsing === parsed) this.parsing = undefined;
      });
    return (this.parsing = parsed);
  }
}
