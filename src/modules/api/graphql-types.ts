import type { Type } from '@nestjs/common';
import {
  Extensions,
  Field,
  type FieldOptions,
  ID,
  InputType,
  Int,
  InterfaceType,
  ObjectType,
  registerEnumType,
  type ReturnTypeFuncValue,
} from '@nestjs/graphql';
import { GraphQLScalarType } from 'graphql';
import { type JsonSchema, namedType, nameOf, propertiesOf, variantsOf } from './json-schema.js';

export type Side = 'input' | 'output';

/** What Nest's decorators take for a field, an argument or a result. */
export interface GraphqlTyping {
  readonly type: () => ReturnTypeFuncValue;
  readonly nullable: boolean;
  readonly description: string | undefined;
  readonly defaultValue: unknown;
}

const SCALARS: Readonly<Record<string, ReturnTypeFuncValue>> = {
  string: String,
  integer: Int,
  boolean: Boolean,
};

const JSON_SCALAR = new GraphQLScalarType({
  name: 'JSON',
  description: 'Any JSON value, with enums in REST spelling.',
});

const declared = new Map<string, ReturnTypeFuncValue>();

/** Declares the code-first classes and enums that a schema needs, as if they had been written by hand. */
export function graphqlTyping(schema: JsonSchema, side: Side, required = true): GraphqlTyping {
  const alternatives = schema.anyOf ?? [schema.type].flat().map((type) => ({ ...schema, type }));
  const [value, ...others] = alternatives.filter(({ type }) => type !== 'null');
  if (!value || others.length > 0) throw new Error(`GraphQL has no type for ${JSON.stringify(schema)}`);
  const type = typeOf(value, side);
  const nullable = !required || alternatives.length > 1;
  return { type: () => type, nullable, description: schema.description, defaultValue: schema.default };
}

function typeOf(schema: JsonSchema, side: Side): ReturnTypeFuncValue {
  if (schema.$ref) return declaredType(nameOf(schema.$ref), side);
  if (schema.items) return [typeOf(schema.items, side)];
  const scalar = schema.graphqlScalar ? ID : !schema.enum && SCALARS[String(schema.type)];
  if (!scalar) throw new Error(`An object or enum needs an id in its meta: ${JSON.stringify(schema)}`);
  return scalar;
}

function declaredType(name: string, side: Side): ReturnTypeFuncValue {
  let type = declared.get(name);
  if (!type) {
    const schema = namedType(name);
    if (schema.graphqlScalar) return JSON_SCALAR;
    type = schema.enum
      ? declareEnum(name, schema.enum, schema.description)
      : declareClass(name, schema, side);
    declared.set(name, type);
  }
  return type;
}

/** Spelled in upper case for clients, while resolvers take and give the values of REST. */
function declareEnum(name: string, values: readonly string[], description: string | undefined): object {
  const members = Object.fromEntries(values.map((value) => [value.toUpperCase(), value]));
  registerEnumType(members, { name, description });
  return members;
}

function declareClass(name: string, schema: JsonSchema, side: Side): ReturnTypeFuncValue {
  @classDecorator(name, schema, side)
  class Declared {}
  Object.defineProperty(Declared, 'name', { value: name });
  for (const property of propertiesOf(schema)) {
    const { type, ...options } = graphqlTyping(property.schema, side, property.required);
    Field(type, options as FieldOptions)(Declared.prototype, property.name);
    Extensions({ plain: true })(Declared.prototype, property.name);
  }
  return Declared;
}

function classDecorator(
  name: string,
  { description, hasVariants, variant }: JsonSchema,
  side: Side,
): ClassDecorator {
  if (side === 'input') return InputType(name, { description });
  if (!hasVariants)
    return ObjectType(name, { description, implements: variant && (declaredType(variant.of, side) as Type) });
  const resolveType = (value: { kind: string }): string | undefined =>
    variantsOf(name).find(({ kind }) => kind === value.kind)?.name;
  return InterfaceType(name, { description, resolveType });
}
