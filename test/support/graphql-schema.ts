import { readFileSync } from 'node:fs';
import { buildSchema, getNamedType, isEnumType, isObjectType } from 'graphql';

export const SCHEMA = buildSchema(readFileSync('openapi/schema.graphql', 'utf8'));

/** A selection of every field of a type, all the way down; for a scalar or an enum, nothing. */
export function everyFieldOf(typeName: string): string {
  if (!isObjectType(SCHEMA.getType(typeName))) return '';
  const fields = fieldsOf(typeName).map(([name, type]) => `${name} ${everyFieldOf(type)}`);
  return `{ ${fields.join(' ')} }`;
}

/** A GraphQL value as REST would give it, so that one assertion serves both. */
export function inRestSpelling(typeName: string, value: any): any {
  const type = SCHEMA.getType(typeName);
  if (Array.isArray(value)) return value.map((item) => inRestSpelling(typeName, item));
  if (value !== null && isEnumType(type)) return value.toLowerCase();
  if (value === null || !isObjectType(type)) return value;
  return Object.fromEntries(fieldsOf(typeName).map(([name, of]) => [name, inRestSpelling(of, value[name])]));
}

function fieldsOf(typeName: string) {
  const fields = Object.values<any>((SCHEMA.getType(typeName) as any).getFields());
  return fields.map(({ name, type }) => [name, getNamedType(type)!.name]);
}
