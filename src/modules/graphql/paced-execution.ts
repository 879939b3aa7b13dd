import {
  type DocumentNode,
  type ExecutionArgs,
  type ExecutionResult,
  getOperationAST,
  getVariableValues,
  type GraphQLResolveInfo,
  Kind,
  OperationTypeNode,
  responsePathAsArray,
  visit,
} from 'graphql';
import { isRecord } from '../../domain/common/is-record.js';
import { HEAVY_BYTES, isHeavy, weigh } from '../../domain/common/weight.js';
import { type Job, Stopped } from '../../domain/features/job.js';
import { OneAtATime } from '../../domain/features/one-at-a-time.js';
import type { Scope } from './collect-fields.js';
import { Completion } from './completion.js';
import { coerceLargeVariables } from './large-variables.js';
import { withoutItems } from './without-items.js';

type Data = Record<string | number, unknown>;

/**
 * graphql-js cannot be interrupted, so this keeps the long parts of one request from it: large variables,
 * introspection and the lists of large results. Those are done in the turns of the request's job, while graphql-js
 * gets empty stand-ins. `finish` puts the two together.
 */
export class PacedExecution {
  private readonly parts: { path: readonly (string | number)[]; value: unknown }[] = [];
  private readonly completion: Completion;
  private queries: OneAtATime<void> | undefined;
  private isFinished = false;
  private resultBytes = 0;

  constructor(
    private readonly job: Job,
    private readonly aliases: number,
  ) {
    this.completion = new Completion(job);
  }

  /** Whether the request must go through `prepare`. Most need not. */
  needsPreparing({ document, variableValues }: ExecutionArgs): boolean {
    return withoutIntrospection(document) !== document || isHeavy(variableValues);
  }

  /** Handles large variables and introspection, and returns what is left for graphql-js to execute. */
  async prepare(given: ExecutionArgs): Promise<ExecutionArgs> {
    const args = isHeavy(given.variableValues) ? await this.job.run(coerceLargeVariables(given)) : given;
    const document = withoutIntrospection(args.document);
    if (document !== args.document) await this.introspect(args);
    return { ...args, document };
  }

  /** Each alias can select the same data again, so aliases lower the threshold. */
  isLarge(result: unknown): boolean {
    const bytes = weigh(result, HEAVY_BYTES) * (1 + this.aliases);
    this.resultBytes += bytes;
    return bytes > HEAVY_BYTES;
  }

  /** Whether the response is known to be small, since all that it was selected from is. */
  get isLight(): boolean {
    return this.resultBytes <= HEAVY_BYTES && this.parts.length === 0;
  }

  /**
   * A request may hold fifty queries. Each is completed and paid for before the next starts, and none starts after
   * an error has ended the request.
   */
  inOrder<T>(query: () => Promise<T>): Promise<T> {
    this.queries ??= new OneAtATime();
    return this.queries.run(undefined, () =>
      this.isFinished ? Promise.reject(new Stopped('The request has ended.')) : query(),
    );
  }

  /** Completes the large result of a resolver, and returns the stand-in for graphql-js. */
  async complete(result: unknown, info: GraphQLResolveInfo, context: object): Promise<unknown> {
    const value = await this.completion.complete(result, info, { ...context, execution: undefined });
    this.parts.push({ path: responsePathAsArray(info.path), value });
    return withoutItems(result);
  }

  /** Replaces the stand-ins in what graphql-js returned. */
  finish(result: Pick<ExecutionResult, 'data'>): void {
    this.isFinished = true;
    for (const { path, value } of this.parts) {
      const keys = ['data', ...path];
      const parent = keys.slice(0, -1).reduce((outer: Data | undefined, key) => outer?.[key] as Data, result);
      const key = keys.at(-1) ?? '';
      // An error in another field may have made it null.
      if (parent?.[key]) parent[key] = merge(parent[key], value);
    }
  }

  private async introspect(args: ExecutionArgs): Promise<void> {
    const [scope, query] = [scopeOf(args), args.schema.getQueryType()];
    if (scope?.operation.operation !== OperationTypeNode.QUERY || !query) return;
    const value = await this.completion.complete(
      {},
      { ...scope, returnType: query, fieldNodes: [scope.operation] },
    );
    this.parts.push({ path: [], value });
  }
}

function merge(standIn: unknown, value: unknown): unknown {
  if (!isRecord(standIn) || !isRecord(value)) return value;
  const fields = Object.entries(value).map(([key, field]) => [key, merge(standIn[key], field)] as const);
  return { ...standIn, ...Object.fromEntries(fields) };
}

/** Returns undefined if the operation cannot run. graphql-js will then report why. */
function scopeOf({ schema, document, operationName, variableValues }: ExecutionArgs): Scope | undefined {
  const operation = getOperationAST(document, operationName);
  if (!operation) return undefined;
  const definitions = operation.variableDefinitions ?? [];
  const { coerced } = getVariableValues(schema, definitions, variableValues ?? {}, { maxErrors: 1 });
  const fragments = Object.fromEntries(
    document.definitions
      .filter((it) => it.kind === Kind.FRAGMENT_DEFINITION)
      .map((it) => [it.name.value, it]),
  );
  return coerced && { schema, operation, fragments, variableValues: coerced };
}

const documentsWithoutIntrospection = new WeakMap<DocumentNode, DocumentNode>();

/** Selects nothing from `__schema` and `__type`. Returns the same object if the document has neither. */
function withoutIntrospection(document: DocumentNode): DocumentNode {
  let result = documentsWithoutIntrospection.get(document);
  if (!result) {
    const selectionSet = { kind: Kind.SELECTION_SET, selections: [] };
    result = visit(document, {
      Field: {
        leave: (field) =>
          ['__schema', '__type'].includes(field.name.value) ? { ...field, selectionSet } : undefined,
      },
    });
    documentsWithoutIntrospection.set(document, result);
  }
  return result;
}
