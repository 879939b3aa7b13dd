import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import fastifyStatic from '@fastify/static';
import { fastify } from 'fastify';
import { type WebSocket, WebSocketServer } from 'ws';
import { PACKAGE_ROOT } from '../../infra/package-info.js';
import { addSecurityHeaders } from '../../modules/pages/security-headers.js';
import type { Settings } from '../../modules/settings/settings.js';
import type { RunningServer } from '../../server/running-server.js';
import { explainListening } from '../../server/start-server.js';

/** Filled by scripts/build-pages.js. It lies outside dist/public, all of which `serve` gives out. */
const PAGE = join(PACKAGE_ROOT, 'dist', 'workbench');
const WORKBENCH_PATH = /^\/dev(?:[/?]|$)/;
const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1])(?::\d+)?$/i;
const MAX_COMMAND_BYTES = 1024 * 1024;

/** Holds the port through every reload. It serves the workbench, and hands all else to the API's server of the moment. */
export async function openGateway(
  settings: Settings,
  api: () => Promise<Server>,
  onPage: (socket: WebSocket) => void,
): Promise<RunningServer> {
  const pages = fastify();
  addSecurityHeaders(pages);
  await pages.register(fastifyStatic, { root: PAGE, prefix: '/dev/', index: false });
  pages.get('/dev', (_request, reply) => reply.sendFile('index.html'));
  pages.get('/dev/', (_request, reply) => reply.redirect('/dev'));
  await pages.ready();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_COMMAND_BYTES });

  const http = createServer((request, response) => {
    if (!isForWorkbench(request)) void api().then((server) => server.emit('request', request, response));
    else if (isFromThisMachine(request)) pages.routing(request, response);
    else response.writeHead(403).end('The workbench shows every secret, so it opens only at localhost.');
  });
  http.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    socket.on('error', () => undefined);
    if (!isForWorkbench(request)) void api().then((server) => server.emit('upgrade', request, socket, head));
    else if (isFromThisMachine(request)) sockets.handleUpgrade(request, socket, head, onPage);
    else socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(http.listen(settings.port, settings.host), 'listening').catch((error: unknown) => {
    throw explainListening(error as NodeJS.ErrnoException, settings);
  });

  return {
    url: `http://${settings.host}:${(http.address() as AddressInfo).port}`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      http.close().closeAllConnections();
      await pages.close();
    },
  };
}

function isForWorkbench({ url = '' }: IncomingMessage): boolean {
  return WORKBENCH_PATH.test(url);
}

/** Loopback alone is not enough: a tunnel ends there too, and so do the requests of any site that the browser has open. */
function isFromThisMachine({ headers }: IncomingMessage): boolean {
  const { host = '', origin = `http://${host}` } = headers;
  const isForwarded = 'forwarded' in headers || 'x-forwarded-for' in headers;
  return LOOPBACK_HOST.test(host) && origin === `http://${host}` && !isForwarded;
}
