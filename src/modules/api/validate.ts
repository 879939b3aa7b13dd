import type { z } from 'zod';
import { check } from '../../domain/model/field-errors.js';

/** Checks a user's value against its schema. With `fromUrl`, numbers and lists are still text. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, fromUrl = false): T {
  return check(schema, normalise(schema, value, fromUrl));
}

/** Applies the API's conventions, so that schemas need not: null is absent, and enums take any letter case. */
function normalise(schema: z.core.$ZodType, value: unknown, fromUrl: boolean): unknown {
  if (value === null || value === undefined) return undefined;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case 'optional':
    case 'default':
    case 'nullable':
      return normalise(def.innerType, value, fromUrl);
    case 'enum':
      return typeof value === 'string' ? value.toLowerCase() : value;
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
    if (field) normalised[key] = normalise(field, fields[key], fromUrl);
  }
  return normalised;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
