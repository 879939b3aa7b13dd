import { type Client, createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { Refusal } from './refusal.js';
import { Stream } from './stream.js';

/** One WebSocket, spoken over by the real graphql-ws client. It does not connect again. */
export class Socket {
  /** Resolves with the close code. */
  readonly closed: Promise<number>;
  private readonly client: Client;

  constructor(serverUrl: string, authorization: string | undefined) {
    this.client = createClient({
      url: `${serverUrl.replace('http', 'ws')}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams: { authorization },
      lazy: false,
      retryAttempts: 0,
      // The operations under way get the same error.
      onNonLazyError: () => undefined,
    });
    this.closed = new Promise((resolve) => this.client.on('closed', (event: any) => resolve(event.code)));
  }

  /** Runs a query or a mutation, and answers its data. */
  async graphql(query: string, variables?: Record<string, unknown>) {
    const results = await this.subscribe(query, variables);
    await results.completion();
    return results.frames[0];
  }

  /** Resolves with the first result. `read` makes each result's data into a frame. */
  async subscribe(query: string, variables?: Record<string, unknown>, read = (data: any) => data) {
    const stream = new Stream();
    const guarded = (handle: (message: any) => void) => (message: unknown) => {
      try {
        handle(message);
      } catch (error) {
        stream.end(error);
      }
    };
    const fail = (cause: any) =>
      stream.end(Array.isArray(cause) ? Refusal.fromGraphql(cause) : new Error('Socket closed', { cause }));
    const unsubscribe = this.client.subscribe(
      { query, variables },
      {
        next: guarded(({ data, errors }) => (errors ? fail(errors) : stream.push(read(data)))),
        error: guarded(fail),
        complete: () => stream.end(),
      },
    );
    stream.close = () => {
      unsubscribe();
      return this.roundTrip();
    };
    await stream.until(() => true);
    return stream;
  }

  /** Messages keep their order, so afterwards each side has all that the other had sent. */
  async roundTrip() {
    await this.graphql('{ __typename }');
  }

  async close() {
    // Disposing rejects if the socket is closed already.
    await Promise.allSettled([this.client.dispose()]);
  }
}
