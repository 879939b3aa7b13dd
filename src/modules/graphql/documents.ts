import { Injectable } from '@nestjs/common';
import {
  type DocumentNode,
  type ExecutionArgs,
  type ExecutionResult,
  type GraphQLError,
  type GraphQLSchema,
  validate,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { RateLimiter } from '../limits/rate-limiter.js';
import { type BoundedDocument, parseWithinLimits, type Variables } from './document-limits.js';
import { OperationRunner } from './operation-runner.js';
import { type Shape, shapeOf, withVariables } from './shape.js';

/** A parsed document takes up to 200 times its text in memory. */
const MAX_CACHED_CHARACTERS = 250_000;
const MAX_CACHED_DOCUMENTS = 1000;
/** The rate limit's price for a document that has to be parsed, validated and maybe compiled. */
const NEW_DOCUMENT_POINTS = 20;

/** The document and variables to run for a text, unless it has errors. */
interface Runnable extends BoundedDocument {
  readonly variables: Variables;
  readonly errors: readonly GraphQLError[];
}

/** Parsing, validating and compiling block the tick loop, so each is done once per distinct document. */
@Injectable()
export class Documents {
  private readonly bounded = documentCache();
  /** Documents whose literals have been replaced by variables, by the key of their shape. */
  private readonly shapes = documentCache();
  private readonly validationErrors = new WeakMap<DocumentNode, readonly GraphQLError[]>();
  private readonly selections = new WeakMap<DocumentNode, number>();
  private readonly runners = new WeakMap<DocumentNode, Map<string, OperationRunner>>();

  constructor(private readonly limiter: RateLimiter) {}

  isKnown(text: string): boolean {
    return this.bounded.has(text) || this.shapes.has(shapeOf(text)?.key ?? '');
  }

  /** Admits and validates a text. Texts of the same shape share one document. */
  prepare(schema: GraphQLSchema, text: string, variables: Variables, address: string): Runnable {
    const shape = this.bounded.has(text) ? undefined : shapeOf(text);
    const shared = shape && this.shapes.get(shape.key);
    if (shared) {
      shared.checkCost(variables);
      return { ...shared, variables: { ...variables, ...shape.literals }, errors: [] };
    }
    const bounded = this.admit(text, variables, address);
    const errors = this.validate(schema, bounded.document);
    if (shape && errors.length === 0) this.cacheShape(schema, shape, bounded);
    return { ...bounded, variables, errors };
  }

  /** Throws a GraphQLError if it cannot be parsed, and a GridcadeError if it is over a limit. */
  admit(text: string, variables: Variables, address: string): BoundedDocument {
    let bounded = this.bounded.get(text);
    if (!bounded) {
      this.limiter.charge('address', address, NEW_DOCUMENT_POINTS);
      this.bounded.set(text, (bounded = parseWithinLimits(text)));
      this.selections.set(bounded.document, bounded.selections);
    }
    bounded.checkCost(variables);
    return bounded;
  }

  private validate(schema: GraphQLSchema, document: DocumentNode): readonly GraphQLError[] {
    const errors =
      this.validationErrors.get(document) ?? validate(schema, document, undefined, { maxErrors: 10 });
    this.validationErrors.set(document, errors);
    return errors;
  }

  execute(args: ExecutionArgs, messageBytes: number): ExecutionResult | Promise<ExecutionResult> {
    const { document, operationName } = args;
    const byName = this.runners.get(document) ?? new Map<string, OperationRunner>();
    const runner =
      byName.get(operationName ?? '') ?? new OperationRunner(this.selections.get(document) ?? Infinity);
    this.runners.set(document, byName.set(operationName ?? '', runner));
    return runner.run(args, messageBytes);
  }

  private cacheShape(schema: GraphQLSchema, shape: Shape, bounded: BoundedDocument): void {
    const document = withVariables(schema, bounded.document, shape);
    if (!document || this.validate(schema, document).length > 0) return;
    this.selections.set(document, bounded.selections);
    this.shapes.set(shape.key, { ...bounded, document });
  }
}

function documentCache(): LRUCache<string, BoundedDocument> {
  return new LRUCache({
    max: MAX_CACHED_DOCUMENTS,
    maxSize: MAX_CACHED_CHARACTERS,
    sizeCalculation: (_document, text) => text.length,
  });
}
