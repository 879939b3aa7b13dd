import { Injectable } from '@nestjs/common';
import {
  type DocumentNode,
  type ExecutionArgs,
  type GraphQLError,
  type GraphQLSchema,
  validate,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { RateLimiter } from '../limits/rate-limiter.js';
import { FrameQuery } from '../streaming/frame-query.js';
import { type BoundedDocument, parseWithinLimits, type Variables } from './document-limits.js';

const MAX_CACHED_CHARACTERS = 1_000_000;
const MAX_CACHED_DOCUMENTS = 1000;
/** The rate limit's price for a document that has to be parsed, validated and maybe compiled. */
const NEW_DOCUMENT_POINTS = 20;

/** Parsing, validating and compiling block the tick loop, so each is done once per distinct document. */
@Injectable()
export class Documents {
  private readonly bounded = new LRUCache<string, BoundedDocument>({
    max: MAX_CACHED_DOCUMENTS,
    maxSize: MAX_CACHED_CHARACTERS,
    sizeCalculation: (_document, text) => text.length,
  });
  private readonly faults = new WeakMap<DocumentNode, readonly GraphQLError[]>();
  private readonly frameQueries = new WeakMap<DocumentNode, Map<string, FrameQuery>>();

  constructor(private readonly limiter: RateLimiter) {}

  /** Throws a GraphQLError if it cannot be parsed, and a GridcadeError if it is over a limit. */
  admit(text: string, variables: Variables, address: string): DocumentNode {
    let bounded = this.bounded.get(text);
    if (!bounded) {
      this.limiter.charge('address', address, NEW_DOCUMENT_POINTS);
      this.bounded.set(text, (bounded = parseWithinLimits(text)));
    }
    bounded.checkCost(variables);
    return bounded.document;
  }

  validate(schema: GraphQLSchema, document: DocumentNode): readonly GraphQLError[] {
    const faults = this.faults.get(document) ?? validate(schema, document, undefined, { maxErrors: 10 });
    this.faults.set(document, faults);
    return faults;
  }

  frameQuery(args: ExecutionArgs): FrameQuery {
    const byOperation = this.frameQueries.get(args.document) ?? new Map<string, FrameQuery>();
    const query = byOperation.get(args.operationName ?? '') ?? new FrameQuery(args);
    this.frameQueries.set(args.document, byOperation.set(args.operationName ?? '', query));
    return query;
  }
}
