import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { GraphQLError } from 'graphql';
import { GridcadeError } from '../../domain/model/errors.js';
import { jsonIn } from '../api/body.js';
import type { GraphqlContext } from '../api/graphql-resolver.js';
import { problemOf } from '../api/problem.js';
import { whileResponseIsOpen } from '../api/waiting.js';
import { Addresses } from '../limits/addresses.js';
import type { Variables } from './document-limits.js';
import { Documents } from './documents.js';

/** Apollo makes the context before it parses a document, which makes this the place to hold one to the limits. */
@Injectable()
export class HttpContexts {
  constructor(
    private readonly documents: Documents,
    private readonly addresses: Addresses,
  ) {}

  of(request: FastifyRequest, reply: FastifyReply): GraphqlContext {
    const address = this.addresses.of(request.raw);
    const { query, variables } = ((request.method === 'GET' ? request.query : request.body) ?? {}) as Record<
      string,
      unknown
    >;
    try {
      const given = typeof variables === 'string' ? jsonIn(Buffer.from(variables)) : variables;
      if (typeof query === 'string') this.documents.admit(query, given as Variables, address);
    } catch (error) {
      // A document that does not parse is left for Apollo to answer, as the GraphQL-over-HTTP standard asks.
      if (error instanceof GridcadeError) throw refusal(error);
    }
    const { authorization } = request.headers;
    return { authorization, address, whileWaiting: whileResponseIsOpen(reply.raw) };
  }
}

function refusal(error: GridcadeError): GraphQLError {
  const { status, retryAfter } = problemOf(error);
  const headers = new Map(retryAfter === undefined ? [] : [['retry-after', String(retryAfter)]]);
  return new GraphQLError(error.message, { originalError: error, extensions: { http: { status, headers } } });
}
