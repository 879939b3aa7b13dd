import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { GridcadeError } from '../../domain/model/errors.js';
import { sendProblem } from './problem.filter.js';
import { MAX_JSON_BYTES, problemOf } from './problem.js';

export function httpAdapter(): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: MAX_JSON_BYTES,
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
    exposedHeaders: ['retry-after'],
    maxAge: 7200,
  });

  // Every body is read as JSON, whatever its content type says, so that a bare `curl -d` works.
  const fastify = adapter.getInstance();
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => {
    try {
      const text = body.toString().trim();
      done(null, text === '' ? undefined : JSON.parse(text));
    } catch (error) {
      done(new GridcadeError('INVALID_INPUT', `The body is not JSON: ${(error as Error).message}`));
    }
  });
  return adapter;
}
