import { z } from 'zod';

/** The part of JSON Schema that the API's types use, with the notes that their `meta` adds. */
export interface JsonSchema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: string[];
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  /** Its GraphQL type: ID for a string, JSON for a named object that is passed whole. */
  graphqlScalar?: 'ID' | 'JSON';
  /** On an object: it is a GraphQL interface, whose variants are told apart by their `kind`. */
  hasVariants?: boolean;
  variant?: { of: string; kind: string };
}

const REF_PREFIX = '#/$defs/';

/** Every named type met so far. Names are global, as they are in GraphQL and OpenAPI. */
const NAMED_TYPES = new Map<string, JsonSchema>();

/** JSON Schema is the form from which both GraphQL types and OpenAPI components are made. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  // Wrapped, so that a named type comes out as a reference here too.
  const { properties, $defs = {} } = z.toJSONSchema(z.object({ schema }), { io: 'input' });
  for (const [name, type] of Object.entries($defs)) NAMED_TYPES.set(name, type as JsonSchema);
  return properties?.schema as JsonSchema;
}

export function nameOf($ref: string): string {
  return $ref.slice(REF_PREFIX.length);
}

export function namedType(name: string): JsonSchema {
  const type = NAMED_TYPES.get(name);
  if (!type) throw new Error(`No API type is named ${name}`);
  return type;
}

export interface Property {
  readonly name: string;
  readonly schema: JsonSchema;
  readonly required: boolean;
}

export function propertiesOf({ properties = {}, required = [] }: JsonSchema): Property[] {
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
  }));
}

export function variantsOf(name: string): { name: string; kind: string }[] {
  return [...NAMED_TYPES].flatMap(([variantName, { variant }]) =>
    variant?.of === name ? [{ name: variantName, kind: variant.kind }] : [],
  );
}
