import type { GraphQLSchema } from 'graphql';
import { VERSION } from '../../infra/package-info.js';
import { graphqlSchemaOf, ownersOf } from './graphql-schema.js';
import { ApiTypes } from './json-schema.js';
import { openApiDocument, type Preface } from './openapi.js';
import type { Operation } from './operation.js';
import { Problem } from './problem.js';

/** All of a server's operations, from which its GraphQL schema and OpenAPI document are built. */
export class Api {
  private readonly operations: Operation[] = [];
  private readonly types: ApiTypes;
  private readonly fields = new Set<string>();
  private readonly live = new Map<string, Operation>();

  constructor(kinds: readonly string[]) {
    this.types = new ApiTypes(kinds);
    this.types.schemaOf(Problem);
  }

  /** The GraphQL fields that take an upload. */
  get uploadFields(): string[] {
    return this.operations.filter(({ upload }) => upload).map(({ name }) => name);
  }

  /** Throws if one of them, or one of their types, has a name that is taken. */
  add(operations: readonly Operation[]): void {
    for (const operation of operations) {
      for (const field of ownersOf(operation).map((owner) => `${owner}.${operation.name}`)) {
        if (this.fields.has(field)) throw new Error(`Two operations would be named ${field}.`);
        this.fields.add(field);
      }
      for (const type of [operation.args, operation.input, operation.output, operation.restOutput?.schema])
        if (type) this.types.schemaOf(type);
      this.operations.push(operation);
      if (operation.isLive) this.live.set(operation.name, operation);
    }
  }

  liveOperation(name: string): Operation | undefined {
    return this.live.get(name);
  }

  graphqlSchema(): GraphQLSchema {
    return graphqlSchemaOf(this.operations, this.types);
  }

  openApi(preface?: Preface): object {
    return openApiDocument(this.operations, this.types, VERSION, preface);
  }
}
