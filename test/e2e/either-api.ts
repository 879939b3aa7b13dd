import { getNamedType, isEnumType, isInputObjectType } from 'graphql';
import type { Client } from '../support/client.js';
import { everyFieldOf, inRestSpelling, SCHEMA } from '../support/graphql-schema.js';
import { OPERATIONS } from '../support/openapi.js';

export const APIS = ['rest', 'graphql'] as const;

export const titled = (kind: string) => kind[0].toUpperCase() + kind.slice(1);

/** Calls an operation by its name, with arguments and an answer in REST spelling, so one test serves both APIs. */
export function call(client: Client, api: string, name: string, args: Record<string, any> = {}) {
  return api === 'rest' ? overRest(client, name, args) : overGraphql(client, name, args);
}

function overRest(client: Client, name: string, { id, input, idempotencyKey, ...query }: any) {
  const { method, path } = OPERATIONS.find(({ operationId }) => operationId === name);
  const search = new URLSearchParams(JSON.parse(JSON.stringify(query)));
  return client.rest(method, `${path.replace('{id}', id)}?${search}`, input, { key: idempotencyKey });
}

async function overGraphql(client: Client, name: string, given: Record<string, any>) {
  const root = [SCHEMA.getQueryType(), SCHEMA.getMutationType()].find((type) => name in type.getFields());
  const field = root.getFields()[name];
  const args = field.args.filter((arg) => given[arg.name] !== undefined);
  const listOf = (each: (arg) => string) => (args.length > 0 ? `(${args.map(each).join(', ')})` : '');
  const type = getNamedType(field.type).name;
  const selection = { Game: '{ id }', GamePage: '{ items { id } nextCursor }' }[type] ?? everyFieldOf(type);

  const { answer } = await client.graphql(
    `${root.name.toLowerCase()} ${listOf((arg) => `$${arg.name}: ${arg.type}`)} {
      answer: ${name} ${listOf((arg) => `${arg.name}: $${arg.name}`)} ${selection}
    }`,
    Object.fromEntries(args.map((arg) => [arg.name, inGraphqlSpelling(arg.type, given[arg.name])])),
  );
  return inRestSpelling(type, answer);
}

function inGraphqlSpelling(wrapped: any, value: any) {
  const type = getNamedType(wrapped);
  if (Array.isArray(value)) return value.map((item) => inGraphqlSpelling(type, item));
  if (isEnumType(type)) return value?.toUpperCase();
  if (!isInputObjectType(type)) return value;
  const fields = type.getFields();
  return Object.fromEntries(
    Object.entries(value).map(([k, it]) => [k, inGraphqlSpelling(fields[k].type, it)]),
  );
}
