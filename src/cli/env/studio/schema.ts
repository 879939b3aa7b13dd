import { z } from 'zod';

export type Schema = z.core.JSONSchema.BaseSchema;

/** Describes a zod schema as JSON Schema with no references. Where it contains itself, it allows anything. */
export function describe(schema: z.ZodType, io: 'input' | 'output'): Schema {
  const root = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  const inline = (node: unknown, within: readonly string[]): unknown => {
    if (typeof node !== 'object' || node === null) return node;
    if (Array.isArray(node)) return node.map((item) => inline(item, within));
    const { $ref, ...fields } = node as Schema;
    const own = Object.fromEntries(
      Object.entries(fields).map(([key, value]) => [key, inline(value, within)]),
    );
    if (typeof $ref !== 'string' || within.includes($ref)) return own;
    return { ...(inline(root.$defs?.[$ref.replace('#/$defs/', '')], [...within, $ref]) as Schema), ...own };
  };
  return inline({ ...root, $defs: undefined }, []) as Schema;
}

/** The members of a union, or undefined for any other schema. */
export function branchesOf(schema: Schema): Schema[] | undefined {
  const { anyOf, oneOf, type, ...rest } = schema;
  return Array.isArray(type) ? type.map((one) => ({ ...rest, type: one })) : (anyOf ?? oneOf);
}

/** The values of an enum or a literal. */
export function choicesOf(schema: Schema): unknown[] | undefined {
  return 'const' in schema ? [schema.const] : schema.enum;
}

/** The fields of an object, or of a record whose keys are an enum. Undefined if they cannot be known. */
export function fieldsOf(schema: Schema): { key: string; schema: Schema; isOptional: boolean }[] | undefined {
  const { properties, propertyNames, additionalProperties, required = [] } = schema;
  const keys = properties ? Object.keys(properties) : choicesOf((propertyNames ?? {}) as Schema)?.map(String);
  return keys?.map((key) => ({
    key,
    schema: (properties?.[key] ?? additionalProperties) as Schema,
    isOptional: !required.includes(key),
  }));
}
