import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest, RouteOptions } from 'fastify';
import { GridcadeError } from '../../domain/common/errors.js';
import { HEAVY_BYTES } from '../../domain/common/weight.js';
import { join } from '../../runtime/jobs/json.js';
import { requestIdOf } from '../monitoring/request-log.js';
import type { Settings } from '../settings/settings.js';
import type { Api } from './api.js';
import { checkGraphqlSize, MAX_JSON_BYTES, MAX_WRAPPED_UPLOAD_BYTES, tooLarge } from './body.js';
import { GRAPHQL_PATH } from './graphql-path.js';
import type { HttpJobs } from './http-jobs.js';
import { readBody } from './json-body.js';
import { redirectBarePrefix, withoutPrefix } from './path-prefix.js';
import { problemOf } from './problem.js';
import { sendProblem } from './problem.filter.js';

/** Apollo refuses HEAD, so it is shown a GET. Fastify must see the HEAD again to keep the response's length. */
function handleAsGet(route: RouteOptions): void {
  route.preHandler = (request, _reply, done) => {
    request.raw.method = 'GET';
    done();
  };
  route.onSend = (request, _reply, payload, done) => {
    request.raw.method = 'HEAD';
    done(null, payload);
  };
}

export function httpAdapter({ corsOrigins, pathPrefix }: Settings): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: MAX_JSON_BYTES,
    genReqId: requestIdOf,
    rewriteUrl: ({ url = '/' }: IncomingMessage) => withoutPrefix(url, pathPrefix),
    // Deadlines for a client that never finishes its request. They do not limit the response, which may be a stream.
    http: { headersTimeout: 10_000, connectionsCheckingInterval: 1000 },
    requestTimeout: 120_000,
    forceCloseConnections: true,
    routerOptions: { maxParamLength: 1000 },
    frameworkErrors: (_error: FastifyError, _request: FastifyRequest, reply: FastifyReply) => {
      sendProblem(reply, problemOf(new GridcadeError('INVALID_INPUT', 'The URL is malformed.')));
    },
  });
  // No cookie authenticates, so a page of another origin can do nothing here that it has no token for.
  adapter.enableCors({
    origin: corsOrigins.includes('*') ? '*' : corsOrigins,
    methods: ['GET', 'POST', 'PATCH', 'DELETE'],
    exposedHeaders: ['retry-after', 'www-authenticate', 'x-request-id'],
    maxAge: 7200,
  });

  const fastify = adapter.getInstance();
  redirectBarePrefix(fastify, pathPrefix);
  // Nest can give a route its own config, but not its own body limit.
  fastify.addHook('onRoute', (route) => {
    const { bodyLimit } = (route.config ?? {}) as { bodyLimit?: number };
    route.bodyLimit = route.url === GRAPHQL_PATH ? MAX_WRAPPED_UPLOAD_BYTES : bodyLimit;
    if (route.url === GRAPHQL_PATH && route.method === 'HEAD') handleAsGet(route);
  });
  return adapter;
}

/** A REST operation reads its own body, as JSON or as a file. */
export function readGraphqlBodies(fastify: FastifyInstance, jobs: HttpJobs, api: Api): void {
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', async (request: FastifyRequest, payload: Readable) => {
    const body = await receive(request, payload, jobs);
    if (request.routeOptions.url !== GRAPHQL_PATH) return body;
    checkGraphqlSize(body, api.uploadFields);
    return readBody(body, jobs.open(request));
  });
}

/** Replaces Fastify's `parseAs: 'buffer'`, which would block the event loop to join a large body. */
async function receive(request: FastifyRequest, payload: Readable, jobs: HttpJobs): Promise<Buffer> {
  const { bodyLimit } = request.routeOptions;
  if (Number(request.headers['content-length']) > bodyLimit) throw tooLarge();
  const pieces: Buffer[] = [];
  let bytes = 0;
  await new Promise((resolve, reject) => {
    payload.on('end', resolve).on('error', (error) => {
      reject(error instanceof GridcadeError ? error : new GridcadeError('INVALID_INPUT', error.message));
    });
    payload.on('data', (piece: Buffer) => {
      bytes += piece.length;
      if (bytes > bodyLimit) reject(tooLarge());
      else pieces.push(piece);
    });
  });
  return bytes > HEAVY_BYTES ? jobs.open(request).run(join(pieces)) : Buffer.concat(pieces);
}
