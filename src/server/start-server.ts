import 'reflect-metadata';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { RecentGames } from '../domain/features/playing/recent-games.js';
import { NO_WATCHDOG } from '../domain/game/engine/watchdog.js';
import { createLog } from '../infra/log.js';
import { OperatorError } from '../infra/operator-error.js';
import { VmWatchdog } from '../infra/vm-watchdog.js';
import { httpAdapter, readGraphqlBodies } from '../modules/api/http-adapter.js';
import { HttpJobs } from '../modules/api/http-jobs.js';
import { SocketServer } from '../modules/sockets/socket-server.js';
import { Addresses } from '../modules/limits/addresses.js';
import { Connections } from '../modules/limits/connections.js';
import { limitHttp } from '../modules/limits/http-limits.js';
import { paceBodies } from '../modules/limits/paced-bodies.js';
import { RateLimiter } from '../modules/limits/rate-limiter.js';
import { logRequests } from '../modules/monitoring/request-log.js';
import { addSecurityHeaders } from '../modules/pages/security-headers.js';
import type { Settings } from '../modules/settings/settings.js';
import { Placement } from '../runtime/games/placement.js';
import { ownJob } from '../runtime/jobs/jobs.js';
import type { Reporter } from '../runtime/reporter.js';
import { Host } from '../runtime/tables/host.js';
import { appOf } from './app-of.js';
import { type DrawingFiles, loadDrawings } from './files/drawing-files.js';
import { openDependencies, type Replacements } from './open-dependencies.js';
import type { RunningServer } from './running-server.js';

export interface StartedServer extends RunningServer {
  readonly http: Server;
}

/** The one place where a server is put together. A faulty definition stops it before anything is opened. */
export async function startServer(
  settings: Settings,
  games: readonly unknown[] = [],
  replaced: Replacements = {},
  drawingFiles: DrawingFiles = {},
): Promise<StartedServer> {
  const fault: Reporter['fault'] = (...args) => dependencies.reporter.fault(...args);
  const watchdog = replaced.watchdog ?? (games.length > 0 ? new VmWatchdog({ fault }) : NO_WATCHDOG);
  const served = appOf(games, settings.builtInGames, {
    report: (message, cause, gameId) => fault(message, cause, { gameId }),
    watchdog,
  });
  const drawings = replaced.drawings ?? (await loadDrawings(served.rulebook.latest, drawingFiles));
  const log = await createLog(settings.logLevel);
  const dependencies = await openDependencies(settings, log, { ...replaced, watchdog });
  const module = served.moduleWithin(dependencies, drawings);
  const options = { logger: false, bodyParser: false, abortOnError: false } as const;
  const app = await NestFactory.create<NestFastifyApplication>(module, httpAdapter(settings), options);
  const fastify = app.getHttpAdapter().getInstance();
  logRequests(fastify, log);
  app.get(Connections).limit(fastify);
  limitHttp(fastify, app.get(Addresses), app.get(RateLimiter));
  paceBodies(fastify, app.get(HttpJobs), app.get(Connections));
  readGraphqlBodies(fastify, app.get(HttpJobs), served.api);
  addSecurityHeaders(fastify);

  const close = async (): Promise<void> => {
    const games = app.get(Placement);
    dependencies.scheduler.stop();
    await app.get(Host).stop();
    await games.stop();
    // Sockets first: a client takes their closing as the cue to reconnect, but an error in a stream as final.
    await app.get(SocketServer).close();
    games.endStreams();
    await app.close();
    dependencies.stopReporting();
    await dependencies.thinker.close();
    await dependencies.membership?.bus.close();
    await dependencies.storage.close();
  };

  try {
    await app.init();
    await app.get(RecentGames).check(ownJob(dependencies.scheduler, 'start-up'));
    await app.listen(settings.port, settings.host);
  } catch (error) {
    await close();
    throw explainListening(error as NodeJS.ErrnoException, settings);
  }
  const http = fastify.server;
  const { port } = http.address() as AddressInfo;
  return { url: `http://${hostInUrl(settings.host)}:${port}${settings.pathPrefix}`, http, close };
}

function hostInUrl(host: string): string {
  if (host === '0.0.0.0' || host === '::') return 'localhost';
  return host.includes(':') ? `[${host}]` : host;
}

export function explainListening(error: NodeJS.ErrnoException, { host, port }: Settings): Error {
  if (error.code === 'EADDRINUSE') return new OperatorError(`Port ${port} is taken. Set PORT to another.`);
  if (error.syscall !== 'listen' && error.syscall !== 'getaddrinfo') return error;
  return new OperatorError(
    `Cannot listen on ${host} port ${port} (${error.code ?? ''}). Check HOST and PORT.`,
  );
}
