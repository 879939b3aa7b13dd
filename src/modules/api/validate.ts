import type { z } from 'zod';
import { check } from '../../domain/common/field-errors.js';
import { isRecord } from '../../domain/common/is-record.js';
import { isHeavy } from '../../domain/common/weight.js';
import type { Work } from '../../domain/common/work.js';
import { declaredValue } from '../../domain/game/definition/enum-spelling.js';
import { defOf } from '../../domain/game/definition/projector.js';

/** How much of a heavy list is checked with the rest of its input. */
const HEAD_ITEMS = 200;
const ITEMS_BETWEEN_YIELDS = 50;

/** Checks a user's value against its schema. With `fromUrl`, numbers and lists are still text. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, fromUrl = false): T {
  return check(schema, normalise(schema, value, fromUrl));
}

/** Like `validate`, but yields while it checks the items of a large input's long lists. */
export function* validateInPieces<T>(schema: z.ZodType<T>, input: unknown): Work<T> {
  const def = defOf(schema);
  if (def.type !== 'object' || !isRecord(input)) return validate(schema, input);
  const lists = Object.entries(def.shape).flatMap(([key, field]) => {
    const [items, element] = [input[key], elementOf(field)];
    return element && Array.isArray(items) && isHeavy(items) ? [{ key, items, element }] : [];
  });
  const heads = Object.fromEntries(lists.map(({ key, items }) => [key, items.slice(0, HEAD_ITEMS)]));
  const valid = validate(schema, { ...input, ...heads });
  for (const { key, items, element } of lists) {
    const checked = valid[key as keyof T] as unknown[];
    for (let i = HEAD_ITEMS; i < items.length; i++) {
      checked.push(check(element, normalise(element, items[i], false), [key, i]));
      if (i % ITEMS_BETWEEN_YIELDS === 0) yield;
    }
  }
  return valid;
}

function elementOf(schema: z.core.$ZodType): z.ZodType | undefined {
  const def = defOf(schema);
  // A check of the list as a whole, such as of its length, needs all of it.
  if (def.type === 'array') return def.checks?.length ? undefined : (def.element as z.ZodType);
  return 'innerType' in def ? elementOf(def.innerType) : undefined;
}

/** Applies the API's conventions, so that schemas need not: a null field is absent, and enums take any letter case. */
function normalise(schema: z.core.$ZodType, value: unknown, fromUrl: boolean): unknown {
  if (value === null || value === undefined) return value;
  const def = defOf(schema);
  if ('innerType' in def) return normalise(def.innerType, value, fromUrl);
  switch (def.type) {
    case 'enum':
      return declaredValue(Object.values(def.entries), value);
    case 'number':
      return fromUrl && typeof value === 'string' && /^-?\d+$/.test(value) ? Number(value) : value;
    case 'array':
      if (Array.isArray(value)) return value.map((item) => normalise(def.element, item, fromUrl));
      return fromUrl ? [normalise(def.element, value, fromUrl)] : value;
    case 'object':
      return isRecord(value) ? normaliseFields(def.shape, value, fromUrl) : value;
    default:
      return value;
  }
}

function normaliseFields(shape: z.core.$ZodShape, fields: Record<string, unknown>, fromUrl: boolean): object {
  const normalised = { ...fields };
  for (const key of Object.keys(fields)) {
    const field = Object.hasOwn(shape, key) ? shape[key] : undefined;
    if (field && fields[key] === null) Reflect.deleteProperty(normalised, key);
    else if (field) normalised[key] = normalise(field, fields[key], fromUrl);
  }
  return normalised;
}
