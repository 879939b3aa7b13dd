import {
  type DocumentNode,
  type ExecutionArgs,
  GraphQLError,
  type GraphQLSchema,
  parse,
  validate,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { FrameQuery } from '../streaming/frame-query.js';

const MAX_CACHED_CHARACTERS = 500_000;
const MAX_CACHED_DOCUMENTS = 500;

/** Parsing, validating and compiling block the tick loop, so sockets do each once per distinct document. */
export class Documents {
  private readonly valid = new LRUCache<string, DocumentNode>({
    max: MAX_CACHED_DOCUMENTS,
    maxSize: MAX_CACHED_CHARACTERS,
    sizeCalculation: (_document, text) => text.length,
  });
  private readonly frameQueries = new WeakMap<DocumentNode, Map<string, FrameQuery>>();

  constructor(private readonly schema: GraphQLSchema) {}

  /** The document, or why it is refused. */
  read(text: string): DocumentNode | readonly GraphQLError[] {
    const cached = this.valid.get(text);
    if (cached) return cached;
    try {
      const document = parse(text);
      const errors = validate(this.schema, document);
      if (errors.length > 0) return errors;
      this.valid.set(text, document);
      return document;
    } catch (error) {
      if (error instanceof GraphQLError) return [error];
      throw error;
    }
  }

  frameQuery(args: ExecutionArgs): FrameQuery {
    const byOperation = this.frameQueries.get(args.document) ?? new Map<string, FrameQuery>();
    const query = byOperation.get(args.operationName ?? '') ?? new FrameQuery(args);
    this.frameQueries.set(args.document, byOperation.set(args.operationName ?? '', query));
    return query;
  }
}
