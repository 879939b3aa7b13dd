import { Inject, type Type } from '@nestjs/common';
import { Args, Context, Mutation, Query, Resolver, Subscription } from '@nestjs/graphql';
import { at } from '../../domain/model/at.js';
import type { SocketSink } from '../streaming/socket-sink.js';
import { IdempotencyKey } from './fields.js';
import { Gate, type RawCall } from './gate.js';
import { graphqlTyping } from './graphql-types.js';
import { jsonSchemaOf, propertiesOf, type Property } from './json-schema.js';
import { type Operation, requiresInput } from './operation.js';

export interface GraphqlContext {
  readonly authorization: unknown;
  /** Only on a WebSocket; Apollo refuses subscriptions over HTTP. */
  readonly openSink?: (field: string) => SocketSink;
}

const ROOT_FIELD = { query: Query, mutation: Mutation, subscription: Subscription };

export function graphqlResolver(operation: Operation): Type {
  const parameters = parametersOf(operation);
  const { type, nullable } = graphqlTyping(jsonSchemaOf(operation.answer), 'output');
  const description = [`${operation.summary}.`, operation.description].filter(Boolean).join('\n\n');
  const RootField = ROOT_FIELD[operation.type] as typeof Query;

  @Resolver()
  class OperationResolver {
    constructor(
      private readonly gate: Gate,
      @Inject(operation.using) private readonly service: unknown,
    ) {}

    @RootField(type, { name: operation.name, nullable, description })
    async resolve(@Context() context: GraphqlContext, ...values: unknown[]): Promise<unknown> {
      const { input, idempotencyKey, ...args } = Object.fromEntries(
        values.map((value, i) => [at(parameters, i).name, value]),
      );
      const call: RawCall = {
        authorization: context.authorization,
        args,
        argsFromUrl: false,
        input,
        idempotencyKey,
      };
      const sink = context.openSink?.(operation.name);
      if (!sink) return this.gate.pass(operation, this.service, call);
      await sink.open(() => this.gate.pass(operation, this.service, { ...call, sink }));
      return sink.completion();
    }
  }

  // Backwards, as the compiler applies parameter decorators, for the schema to list the arguments in order.
  for (const [index, { name, schema, required }] of [...parameters.entries()].reverse()) {
    Args(name, graphqlTyping(schema, 'input', required))(OperationResolver.prototype, 'resolve', index + 1);
  }
  return OperationResolver;
}

function parametersOf(operation: Operation): Property[] {
  const parameters = propertiesOf(jsonSchemaOf(operation.args));
  if (operation.input) {
    const schema = { ...jsonSchemaOf(operation.input), description: operation.input.description };
    parameters.push({ name: 'input', schema, required: requiresInput(operation) });
  }
  if (operation.takesIdempotencyKey) {
    parameters.push({ name: 'idempotencyKey', schema: jsonSchemaOf(IdempotencyKey), required: false });
  }
  return parameters;
}
