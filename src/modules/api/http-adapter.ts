import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { GridcadeError } from '../../domain/model/errors.js';
import { requestIdOf } from '../monitoring/request-log.js';
import { checkGraphqlSize, jsonIn, MAX_JSON_BYTES, MAX_WRAPPED_UPLOAD_BYTES } from './body.js';
import { GRAPHQL_PATH } from './graphql-path.js';
import { sendProblem } from './problem.filter.js';
import { problemOf } from './problem.js';

export function httpAdapter(): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: MAX_JSON_BYTES,
    genReqId: requestIdOf,
    // Deadlines for a client that never finishes asking. They do not bound the answer, which may be a stream.
    http: { headersTimeout: 10_000, connectionsCheckingInterval: 1000 },
    requestTimeout: 120_000,
    forceCloseConnections: true,
    // A stream's HEAD would never end.
    exposeHeadRoutes: false,
    routerOptions: { maxParamLength: 1000 },
    frameworkErrors: (_error: FastifyError, _request: FastifyRequest, reply: FastifyReply) => {
      sendProblem(reply, problemOf(new GridcadeError('INVALID_INPUT', 'The URL is malformed.')));
    },
  });
  // No cookie is used, so a page of another origin can do nothing here that it has no token for.
  adapter.enableCors({
    methods: ['GET', 'POST', 'PATCH', 'DELETE'],
    exposedHeaders: ['retry-after', 'x-request-id'],
    maxAge: 7200,
  });

  const fastify = adapter.getInstance();
  // Nest can give a route its own config, but not its own body limit.
  fastify.addHook('onRoute', (route) => {
    const { bodyLimit } = (route.config ?? {}) as { bodyLimit?: number };
    route.bodyLimit = route.url === GRAPHQL_PATH ? MAX_WRAPPED_UPLOAD_BYTES : bodyLimit;
  });
  // A REST operation reads its own body, as JSON or as a file.
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (request, body: Buffer, done) => {
    if (request.routeOptions.url !== GRAPHQL_PATH) return done(null, body);
    try {
      checkGraphqlSize(body);
      done(null, jsonIn(body));
    } catch (error) {
      done(error as Error);
    }
  });
  return adapter;
}
