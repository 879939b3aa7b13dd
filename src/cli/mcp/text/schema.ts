import { quote } from './values.js';

const MAX_ENUM_VALUES = 12;
/** zod gives every integer bounds, which say nothing unless the game has narrowed them. */
const HUGE = 2 ** 31 - 1;

/** The part of JSON Schema that a kind's types use. */
export interface Schema {
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly default?: unknown;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly minimum?: number;
  readonly maximum?: number;
}

/** Returns a type as it would be written in TypeScript, which is far shorter than its schema. */
export function typeText(schema: Schema): string {
  const {
    type = 'any',
    enum: values,
    oneOf,
    anyOf = oneOf,
    items,
    properties,
    minimum = -HUGE,
    maximum = HUGE,
  } = schema;
  if ('const' in schema) return quote(schema.const);
  if (values) {
    const more = values.length > MAX_ENUM_VALUES ? `|… (${values.length} in all)` : '';
    return values.slice(0, MAX_ENUM_VALUES).map(quote).join('|') + more;
  }
  if (anyOf) return anyOf.map(typeText).join('|');
  if (items) return `[${typeText(items)}, …]`;
  if (properties)
    return `{${fieldsOf(schema)
      .map(({ text }) => text)
      .join(', ')}}`;
  const range = minimum > -HUGE && maximum < HUGE ? ` ${minimum}..${maximum}` : '';
  return [type].flat().join('|') + range;
}

/** Returns a line for each field of an object, with its default and its description. */
export function fieldLines(schema: Schema): string[] {
  return fieldsOf(schema).map(({ text, field }) => {
    const byDefault = 'default' in field ? ` = ${quote(field.default)}` : '';
    return `  ${text}${byDefault}${field.description ? `  // ${field.description}` : ''}`;
  });
}

function fieldsOf({ properties = {}, required = [] }: Schema): { text: string; field: Schema }[] {
  return Object.entries(properties).map(([name, field]) => ({
    text: `${name}${required.includes(name) ? '' : '?'}: ${typeText(field)}`,
    field,
  }));
}
