import type { Server } from 'node:http';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import { CloseCode, handleProtocols, makeServer, type Server as Protocol } from 'graphql-ws';
import type { Extra } from 'graphql-ws/use/ws';
import { type WebSocket, WebSocketServer } from 'ws';
import { Reporter } from '../../runtime/reporter.js';
import { MAX_JSON_BYTES } from '../api/body.js';
import { GRAPHQL_PATH } from '../api/http-adapter.js';
import { Problems } from '../api/problem.js';
import { socketProtocol } from './socket-protocol.js';

const PING_MS = 15_000;
const GOODBYE_MS = 1000;
const GOING_AWAY = 1001;

/** GraphQL over `graphql-transport-ws`. */
@Injectable()
export class SocketServer implements OnApplicationBootstrap {
  private readonly server = new WebSocketServer({
    noServer: true,
    path: GRAPHQL_PATH,
    maxPayload: MAX_JSON_BYTES,
    handleProtocols,
  });
  private readonly unanswered = new WeakSet<WebSocket>();
  private pinging: NodeJS.Timeout | undefined;

  constructor(
    private readonly http: HttpAdapterHost,
    private readonly graphql: GraphQLSchemaHost,
    private readonly problems: Problems,
    private readonly reporter: Reporter,
  ) {}

  onApplicationBootstrap(): void {
    const protocol = makeServer(socketProtocol(this.graphql.schema, this.problems));
    (this.http.httpAdapter.getHttpServer() as Server).on('upgrade', (request, connection, head) => {
      this.server.handleUpgrade(request, connection, head, (socket) =>
        this.accept(protocol, { socket, request }),
      );
    });
    this.pinging = setInterval(() => this.ping(), PING_MS).unref();
  }

  /** "Going away" tells clients to connect again; those that do not answer it in time are cut off. */
  async close(): Promise<void> {
    clearInterval(this.pinging);
    for (const socket of this.server.clients) socket.close(GOING_AWAY, 'The server is shutting down');
    const deadline = setTimeout(
      () => this.server.clients.forEach((socket) => socket.terminate()),
      GOODBYE_MS,
    );
    await new Promise((resolve) => this.server.close(resolve));
    clearTimeout(deadline);
  }

  private accept(protocol: Protocol<Extra>, extra: Extra): void {
    const { socket } = extra;
    // Each operation that waits for a worker listens to its socket.
    socket.setMaxListeners(0);
    const fail = (error: unknown): void => {
      this.reporter.fault('A socket failed', error);
      socket.close(CloseCode.InternalServerError, 'Internal server error');
    };
    const closed = protocol.opened(
      {
        protocol: socket.protocol,
        send: (message) => socket.send(message),
        close: (code, reason) => socket.close(code, reason),
        onMessage: (handle) => {
          socket.on('message', (message: Buffer) => void handle(message.toString()).catch(fail));
        },
      },
      extra,
    );
    socket.on('pong', () => this.unanswered.delete(socket));
    // The client broke the WebSocket protocol, and ws has already closed the socket with a code that says how.
    socket.on('error', () => undefined);
    socket.once('close', (code, reason) => void closed(code, reason.toString()).catch(fail));
  }

  private ping(): void {
    for (const socket of this.server.clients) {
      if (this.unanswered.has(socket)) {
        socket.terminate();
      } else {
        this.unanswered.add(socket);
        socket.ping();
      }
    }
  }
}
