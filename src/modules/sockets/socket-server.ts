import type { IncomingHttpHeaders, IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { CloseCode, handleProtocols } from 'graphql-ws';
import { type WebSocket, WebSocketServer } from 'ws';
import { LIVE_PROTOCOL } from '../../domain/game/views/live-messages.js';
import { Jobs } from '../../runtime/jobs/jobs.js';
import { Reporter } from '../../runtime/reporter.js';
import { Heartbeats } from '../../runtime/streams/heartbeats.js';
import { Timers } from '../../runtime/timers.js';
import { Api } from '../api/api.js';
import { MAX_WRAPPED_UPLOAD_BYTES } from '../api/body.js';
import { Gate } from '../api/gate.js';
import { GRAPHQL_PATH } from '../api/graphql-path.js';
import { withoutPrefix } from '../api/path-prefix.js';
import { problemOf, Problems } from '../api/problem.js';
import { SocketProtocol } from '../graphql/socket-protocol.js';
import { Addresses } from '../limits/addresses.js';
import { Connections } from '../limits/connections.js';
import { RateLimiter } from '../limits/rate-limiter.js';
import { requestIdOf } from '../monitoring/request-log.js';
import { SETTINGS, type Settings } from '../settings/settings.js';
import { Inbox } from './inbox.js';
import { LiveSession } from './live-session.js';
import { CLOSE_TIMEOUT_MS, Peer, type Session } from './peer.js';

const CONNECTION_POINTS = 5;
const PING_MS = 15_000;
const GOING_AWAY = 1001;

/** Accepts the WebSockets of GraphQL clients and of gridcade/client, and hands their messages to a session. */
@Injectable()
export class SocketServer implements OnApplicationBootstrap {
  private readonly server = new WebSocketServer({
    noServer: true,
    path: GRAPHQL_PATH,
    maxPayload: MAX_WRAPPED_UPLOAD_BYTES,
    handleProtocols: (offered) => (offered.has(LIVE_PROTOCOL) ? LIVE_PROTOCOL : handleProtocols(offered)),
  });
  private readonly awaitingPong = new WeakSet<WebSocket>();
  private readonly inbox: Inbox;
  private pinging: NodeJS.Timeout | undefined;

  constructor(
    private readonly http: HttpAdapterHost,
    private readonly graphql: SocketProtocol,
    private readonly api: Api,
    private readonly gate: Gate,
    private readonly problems: Problems,
    private readonly addresses: Addresses,
    private readonly limiter: RateLimiter,
    private readonly connections: Connections,
    private readonly timers: Timers,
    private readonly reporter: Reporter,
    private readonly jobs: Jobs,
    private readonly heartbeats: Heartbeats,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    this.inbox = new Inbox(timers);
  }

  onApplicationBootstrap(): void {
    const { limiter, connections, timers, jobs, heartbeats, inbox, api, gate, problems } = this;
    const services = { limiter, connections, timers, jobs, heartbeats, inbox, api, gate, problems };
    (this.http.httpAdapter.getHttpServer() as Server).on('upgrade', (request, connection, head) => {
      const { address, forwardedFor } = this.addresses.sourceOf(request);
      const refusal = this.admit(request, connection, address);
      if (refusal) return refuse(connection, refusal);
      const { authorization } = request.headers;
      const handshake = { address, forwardedFor, authorization, requestId: requestIdOf(request) };
      request.url = withoutPrefix(request.url ?? '/', this.settings.pathPrefix);
      this.server.handleUpgrade(request, connection, head, (socket) => {
        const peer = new Peer(socket, connection, handshake, services);
        const isLive = socket.protocol === LIVE_PROTOCOL;
        this.accept(peer, isLive ? new LiveSession(peer, services) : this.graphql.open(peer));
      });
    });
    this.pinging = setInterval(() => this.ping(), PING_MS).unref();
  }

  /** The code "going away" tells clients to connect again. Those that do not confirm it in time are disconnected. */
  async close(): Promise<void> {
    clearInterval(this.pinging);
    for (const socket of this.server.clients) socket.close(GOING_AWAY, 'The server is shutting down');
    const deadline = setTimeout(
      () => this.server.clients.forEach((socket) => socket.terminate()),
      CLOSE_TIMEOUT_MS,
    );
    await new Promise((resolve) => this.server.close(resolve));
    clearTimeout(deadline);
  }

  /** Charges for a new WebSocket. If it is refused, returns the status of the response, with any header. */
  private admit(request: IncomingMessage, connection: Duplex, address: string): string | undefined {
    const waitMs = this.limiter.waitMs('address', address);
    if (waitMs > 0) return `429 Too Many Requests\r\nRetry-After: ${Math.ceil(waitMs / 1000)}`;
    this.limiter.note('address', address, CONNECTION_POINTS);
    const refusal = this.connections.upgrade(connection, address);
    if (refusal) return `${problemOf(refusal).status} ${refusal.message}`;
    if (!isAllowedOrigin(request.headers, this.settings.corsOrigins)) return '403 Origin Not In CORS_ORIGINS';
    return undefined;
  }

  private accept(peer: Peer, session: Session): void {
    const { socket } = peer;
    const { requestId } = peer.handshake;
    // Each operation that waits for a worker listens to its socket.
    socket.setMaxListeners(0);
    const fail = (error: unknown): void => {
      this.reporter.fault('A socket failed', error, { requestId });
      socket.close(CloseCode.InternalServerError, 'Internal server error');
    };
    socket.on('message', (message: Buffer) =>
      this.inbox.add(peer, () => void peer.receive(message, session).catch(fail)),
    );
    socket.on('ping', ({ length }) => peer.noteTraffic(length));
    socket.on('pong', ({ length }) => {
      this.awaitingPong.delete(socket);
      peer.noteTraffic(length);
    });
    // The client broke the WebSocket protocol, and ws has already closed the socket with a code that says how.
    socket.on('error', () => undefined);
    socket.once('close', (code, reason) => {
      this.inbox.remove(peer);
      session.closed?.(code, reason.toString()).catch(fail);
    });
  }

  private ping(): void {
    for (const socket of this.server.clients) {
      if (this.awaitingPong.has(socket)) {
        socket.terminate();
      } else {
        this.awaitingPong.add(socket);
        socket.ping();
      }
    }
  }
}

/** Browsers do not apply CORS to a WebSocket, so the server must. A client that is not a page sends no origin. */
function isAllowedOrigin({ origin, host }: IncomingHttpHeaders, allowed: readonly string[]): boolean {
  if (origin === undefined || allowed.includes('*') || allowed.includes(origin)) return true;
  return origin === `http://${host}` || origin === `https://${host}`;
}

function refuse(connection: Duplex, status: string): void {
  const response = `HTTP/1.1 ${status}\r\nContent-Length: 0\r\n\r\n`;
  connection.on('error', () => undefined).end(response, () => connection.destroy());
}
