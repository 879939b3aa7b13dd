import type { OrderedInput } from '../../domain/game/engine/input-order.js';
import {
  type ClientMessage,
  type LiveCall,
  packInput,
  PING,
  SEND_INPUT,
  type ServerMessage,
} from '../../domain/game/views/live-messages.js';
import { errorOf, type GridcadeError, networkError } from './errors.js';
import type { Problem } from './generated/types.gen.js';
import { SYSTEM_TIMERS } from './timers.js';

const HANDSHAKE_MS = 10_000;
const PING_MS = 5000;
const IDLE_CLOSE_MS = 1000;
const ROUND_TRIP_SAMPLES = 8;

/** What the browser's WebSocket has in common with that of the package ws. */
export interface WebSocketLike {
  onopen: (() => void) | null;
  onmessage: ((event: { data: string }) => void) | null;
  onerror: ((event: unknown) => void) | null;
  onclose: ((event: unknown) => void) | null;
  send(text: string): void;
  close(): void;
}

export interface Call extends LiveCall {
  readonly args?: { readonly id: string; readonly rate?: number | undefined };
}

export interface CallListener {
  value(value: unknown): void;
  end(error?: GridcadeError): void;
}

/** One connection to the server. It closes when it falls silent or has no calls left, and never opens again. */
export class Link {
  private readonly closing = new AbortController();
  private readonly listeners = new Map<number, CallListener>();
  private calls = 0;
  /** Undefined once the socket has opened. */
  private unsent: string[] | undefined = [];
  /** The game that the last input went to. */
  private inputGame: string | undefined;
  private pingedMs: number | undefined;
  private isMeasuring = false;
  private cancelTimer: (() => void) | undefined;
  private cancelIdleClose: (() => void) | undefined;

  /** It keeps the times of its last few pings in `roundTrips`, in milliseconds and oldest first. */
  constructor(
    private readonly socket: WebSocketLike,
    readonly token: string | undefined,
    private readonly roundTrips: number[],
  ) {
    socket.onopen = () => this.opened();
    socket.onmessage = ({ data }) => this.receive(data);
    socket.onerror = socket.onclose = (event) => this.close(event);
    if (token !== undefined) this.send({ token });
    this.after(HANDSHAKE_MS, () => this.close());
  }

  get closed(): AbortSignal {
    return this.closing.signal;
  }

  /** Returns the call's number. Its listener is kept until `forget`, or until it has been told of the end. */
  call(call: Call, listener: CallListener): number {
    const isInput = call.call === SEND_INPUT;
    this.send(isInput && call.args?.id === this.inputGame ? packInput(call.input as OrderedInput) : call);
    if (isInput) this.inputGame = call.args?.id;
    this.cancelIdleClose?.();
    this.listeners.set(++this.calls, listener);
    return this.calls;
  }

  cancel(call: number): void {
    if (this.listeners.has(call)) this.send({ cancel: call });
    this.forget(call);
  }

  forget(call: number): void {
    if (this.listeners.delete(call) && this.listeners.size === 0)
      this.cancelIdleClose = SYSTEM_TIMERS.after(IDLE_CLOSE_MS, () => this.close());
  }

  /** Sends pings one after another until there are enough round trips. The regular pings then refresh them. */
  measure(): void {
    this.isMeasuring = true;
    if (this.pingedMs === undefined) this.planPing();
  }

  /** It does not wait for the socket, since a broken one may never report that it closed. */
  close(cause?: unknown): void {
    if (this.closed.aborted) return;
    this.closing.abort();
    this.cancelTimer?.();
    this.cancelIdleClose?.();
    this.socket.onopen = this.socket.onmessage = null;
    this.socket.close();
    const listeners = [...this.listeners.values()];
    this.listeners.clear();
    for (const listener of listeners) listener.end(networkError(cause));
  }

  private opened(): void {
    const { unsent = [] } = this;
    this.unsent = undefined;
    this.roundTrips.length = 0;
    this.ping();
    for (const text of unsent) this.socket.send(text);
  }

  private send(message: ClientMessage): void {
    const text = JSON.stringify(message);
    if (this.unsent) this.unsent.push(text);
    else this.socket.send(text);
  }

  private receive(text: string): void {
    const message = JSON.parse(text) as ServerMessage<Problem>;
    if (message === PING) return this.ponged();
    // The pong may be far behind other messages.
    if (this.pingedMs !== undefined) this.after(PING_MS, () => this.close());
    const [call, value, problem] = message;
    const listener = this.listeners.get(call);
    if (message.length === 2) return listener?.value(value);
    this.forget(call);
    listener?.end(problem && errorOf(problem));
  }

  private ping(): void {
    this.pingedMs = SYSTEM_TIMERS.elapsed();
    this.send(PING);
    this.after(PING_MS, () => this.close());
  }

  private ponged(): void {
    const { roundTrips, pingedMs } = this;
    if (pingedMs === undefined) return;
    this.pingedMs = undefined;
    if (roundTrips.push(SYSTEM_TIMERS.elapsed() - pingedMs) > ROUND_TRIP_SAMPLES) roundTrips.shift();
    this.planPing();
  }

  private planPing(): void {
    if (this.isMeasuring && this.roundTrips.length < ROUND_TRIP_SAMPLES) this.ping();
    else this.after(PING_MS, () => this.ping());
  }

  /** Replaces the one timer, which waits either for the server or for the next ping. */
  private after(delayMs: number, callback: () => void): void {
    this.cancelTimer?.();
    this.cancelTimer = SYSTEM_TIMERS.after(delayMs, callback);
  }
}
