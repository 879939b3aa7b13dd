import { type Client, createClient } from 'graphql-ws/client';
import { type ErrorCode, GridcadeError, networkError } from './errors.js';
import type { Connection } from './rest.js';

const PING_MS = 5000;
const IDLE_CLOSE_MS = 1000;

type Variables = Record<string, unknown>;

interface GraphqlError {
  readonly message: string;
  readonly extensions?: ConstructorParameters<typeof GridcadeError>[2] & { readonly code?: ErrorCode };
}

/** One WebSocket for all of a client's live games. It opens on demand; those who use it do their own retrying. */
export class Socket {
  private readonly client: Promise<Client>;

  constructor(connection: Connection) {
    this.client = connect(connection);
  }

  /** Resolves when the operation completes or `signal` aborts it, and rejects with a GridcadeError. */
  async subscribe(
    query: string,
    variables: Variables,
    onAnswer: (answer: unknown) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const client = await this.client;
    if (signal.aborted) return;
    let stop = (): void => undefined;
    try {
      await new Promise<void>((resolve, reject) => {
        const error = (cause: unknown): void => reject(errorFrom(cause));
        const unsubscribe = client.subscribe(
          { query, variables },
          {
            next: ({ data, errors }) => (errors ? error(errors) : onAnswer(data?.answer)),
            error,
            complete: resolve,
          },
        );
        stop = () => {
          unsubscribe();
          resolve();
        };
        signal.addEventListener('abort', stop);
      });
    } finally {
      signal.removeEventListener('abort', stop);
      stop();
    }
  }

  /** Drops the connection, so that the next one is made with the token as it is then. */
  async reset(): Promise<void> {
    (await this.client).terminate();
  }
}

async function connect(connection: Connection): Promise<Client> {
  let silence: ReturnType<typeof setTimeout> | undefined;
  const client: Client = createClient({
    url: `${connection.url.replace(/^http/, 'ws')}/graphql`,
    webSocketImpl: (globalThis as { WebSocket?: unknown }).WebSocket ?? (await webSocketForNode()),
    connectionParams: () =>
      connection.token === undefined ? {} : { authorization: `Bearer ${connection.token}` },
    retryAttempts: 0,
    lazyCloseTimeout: IDLE_CLOSE_MS,
    connectionAckWaitTimeout: PING_MS,
    // A connection that has died without a word shows only by its silence.
    keepAlive: PING_MS,
    on: {
      ping: (received) => {
        if (!received) silence = setTimeout(() => client.terminate(), PING_MS);
      },
      message: () => clearTimeout(silence),
      closed: () => clearTimeout(silence),
    },
  });
  return client;
}

/** Node has no WebSocket of its own before version 22. */
async function webSocketForNode(): Promise<unknown> {
  const { WebSocket } = await import('ws');
  return class extends WebSocket {
    constructor(url: string, protocol: string) {
      super(url, protocol, { handshakeTimeout: PING_MS });
      // Closed while it connects, ws reports an error after graphql-ws has stopped listening: a crash otherwise.
      this.on('error', () => undefined);
    }
  };
}

function errorFrom(cause: unknown): GridcadeError {
  if (!Array.isArray(cause)) return networkError(cause);
  const [{ message, extensions }] = cause as [GraphqlError];
  return new GridcadeError(extensions?.code ?? 'INTERNAL', message, extensions);
}
