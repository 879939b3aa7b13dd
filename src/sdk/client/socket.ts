import { applyPatch, type Patch } from '../../domain/common/patch.js';
import { LIVE_PROTOCOL } from '../../domain/game/views/live-messages.js';
import { isUnauthenticated } from './errors.js';
import { type Call, Link, type WebSocketLike } from './link.js';
import type { Connection } from './rest.js';

type WebSocketClass = new (url: string, protocol: string) => WebSocketLike;

/** One WebSocket for all of a client's live games. It opens on demand. Its callers do their own retrying. */
export class Socket {
  /** The last few round-trip times, in milliseconds. */
  readonly roundTrips: number[] = [];
  private readonly webSocket = webSocketClass();
  private link: Link | undefined;

  constructor(private readonly connection: Connection) {}

  /** Resolves when the stream completes or `signal` aborts it, and rejects with a GridcadeError. */
  subscribe(call: Call, onValue: (value: unknown) => void, signal: AbortSignal): Promise<void> {
    let value: unknown;
    // The listener gets a copy, since changing the value would spoil the patches to come.
    const onPatch = (patch: unknown): void =>
      onValue(structuredClone((value = applyPatch(value, patch as Patch))));
    return this.run(call, signal, onPatch) as Promise<void>;
  }

  /** Rejects with a GridcadeError, or if `signal` aborts it. */
  async request(call: Call, signal?: AbortSignal): Promise<unknown> {
    const result = await this.run(call, signal);
    signal?.throwIfAborted();
    return result;
  }

  measureRoundTrips(): void {
    this.link?.measure();
  }

  /** Drops the connection, so that the next one uses the current token. */
  reset(): void {
    this.link?.close();
  }

  /** Without `onValue`, it resolves with the first value. */
  private run(call: Call, signal?: AbortSignal, onValue?: (value: unknown) => void): Promise<unknown> {
    const { credentials } = this.connection;
    return credentials.use(async (_token, accepted) => {
      const onAccepted = (value: unknown): void => {
        accepted();
        onValue?.(value);
      };
      for (const WebSocket = await this.webSocket; !signal?.aborted;) {
        const link = this.openLink(WebSocket);
        try {
          return await callOn(link, call, signal, onValue && onAccepted);
        } catch (error) {
          // A connection keeps its token for as long as that works, even if it has been renewed meanwhile.
          if (!isUnauthenticated(error) || link.token === credentials.token) throw error;
          link.close();
        }
      }
      return undefined;
    });
  }

  private openLink(WebSocket: WebSocketClass): Link {
    if (this.link?.closed.aborted === false) return this.link;
    const { url, credentials } = this.connection;
    const socket = new WebSocket(`${url.replace(/^http/, 'ws')}/graphql`, LIVE_PROTOCOL);
    const link = new Link(socket, credentials.token, this.roundTrips);
    void credentials.renewUntil(link.closed);
    return (this.link = link);
  }
}

function callOn(
  link: Link,
  call: Call,
  signal: AbortSignal | undefined,
  onValue: ((value: unknown) => void) | undefined,
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const finish = (value?: unknown): void => {
      signal?.removeEventListener('abort', abort);
      link.forget(id);
      resolve(value);
    };
    const abort = (): void => {
      if (onValue) link.cancel(id);
      finish();
    };
    const id = link.call(call, {
      value: onValue ?? finish,
      end: (error) => {
        if (error) reject(error);
        finish();
      },
    });
    signal?.addEventListener('abort', abort);
  });
}

/** Node has no WebSocket of its own before version 22. */
async function webSocketClass(): Promise<WebSocketClass> {
  return ((globalThis as { WebSocket?: unknown }).WebSocket ??
    (await import('ws')).WebSocket) as WebSocketClass;
}
