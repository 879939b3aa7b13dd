import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Addresses } from './addresses.js';
import { pointsFor, type RateLimiter } from './rate-limiter.js';

/** A busy address must not make the server look dead to its balancer. */
const FREE_ROUTES = new Set(['/healthz', '/readyz']);

/** Charges each HTTP request to its address before its body is read, and for that body's size afterwards. */
export function limitHttp(fastify: FastifyInstance, addresses: Addresses, limiter: RateLimiter): void {
  fastify.addHook('preParsing', (request: FastifyRequest, _reply, payload, done) => {
    if (!FREE_ROUTES.has(request.routeOptions.url ?? '')) {
      const { raw } = request;
      const address = addresses.of(raw);
      limiter.charge('address', address, pointsFor(0));
      // Counted from the socket, since a chunked body does not say how long it is.
      const before = raw.socket.bytesRead;
      raw.once('end', () => limiter.note('address', address, pointsFor(raw.socket.bytesRead - before) - 1));
    }
    done(null, payload);
  });
}
