import type { z } from 'zod';
import { OperatorError } from '../../../infra/operator-error.js';
import type { Warn } from '../environment.js';
import { branchesOf, choicesOf, describe, fieldsOf, type Schema } from './schema.js';

const MAX_FEATURES = 100_000;

/** One number of a view. What is absent reads as 0. */
export interface Feature {
  readonly name: string;
  readonly read: (value: unknown) => number;
}

/**
 * Lays a view out as numbers. A list whose schema sets no limit gets `maxItems` places, or as many as it has in the
 * view `first`, if that is more.
 */
export function featuresOf(view: z.ZodType, first: unknown, maxItems: number, warn: Warn): Feature[] {
  function walk(schema: Schema, name: string, samples: readonly unknown[]): Feature[] {
    const branches = branchesOf(schema);
    if (branches) return branches.flatMap((branch) => walk(branch, name, samples));
    const choices = choicesOf(schema);
    if (choices) return [{ name, read: (value) => 1 + choices.indexOf(value) }];
    const partsOf = (key: string | number): unknown[] => samples.map((sample) => partOf(sample, key));
    const fields = schema.type === 'object' && fieldsOf(schema);
    if (fields)
      return fields.flatMap(({ key, schema: field, isOptional }) => {
        const path = name ? `${name}.${key}` : key;
        return inside(key, [...(isOptional ? [presence(path)] : []), ...walk(field, path, partsOf(key))]);
      });

    const usual = Math.max(maxItems, ...samples.map(lengthOf));
    switch (schema.type) {
      case 'null':
        return [presence(name)];
      case 'boolean':
        return [{ name, read: (value) => Number(value === true) }];
      case 'integer':
      case 'number':
        return [{ name, read: (value) => (typeof value === 'number' ? value : 0) }];
      case 'string':
        return list(name, schema.maxLength ?? usual, (item) => [
          { name: item, read: (value) => (typeof value === 'string' ? value.charCodeAt(0) : 0) },
        ]);
      case 'array':
        return schema.prefixItems
          ? schema.prefixItems.flatMap((item, index) =>
              inside(index, walk(item as Schema, `${name}.${index}`, partsOf(index))),
            )
          : list(name, schema.maxItems ?? usual, (item) =>
              walk(schema.items as Schema, item, samples.flat()),
            );
      default:
        warn(`The observation leaves out ${name}, whose shape is not fixed. view() has it.`);
        return [];
    }
  }

  function list(name: string, kept: number, itemAt: (name: string) => Feature[]): Feature[] {
    const read = (value: unknown): number => {
      const length = lengthOf(value);
      if (length > kept)
        warn(`The observation holds only the first ${kept} items of ${name}. Raise max_items.`);
      return length;
    };
    const features = [{ name: `${name}.length`, read }];
    for (let index = 0; index < kept; index++)
      if (features.push(...inside(index, itemAt(`${name}.${index}`))) > MAX_FEATURES)
        throw new OperatorError(
          `${name} needs over ${MAX_FEATURES} numbers. Lower max_items, or its own limit.`,
        );
    return features;
  }

  return walk(describe(view, 'output'), '', [first]);
}

function presence(name: string): Feature {
  return { name: `${name}?`, read: (value) => Number(value !== undefined && value !== null) };
}

function inside(key: string | number, features: readonly Feature[]): Feature[] {
  return features.map(({ name, read }) => ({
    name,
    read: (value) => read(partOf(value, key)),
  }));
}

function partOf(value: unknown, key: string | number): unknown {
  return (value as Record<string, unknown> | null | undefined)?.[key];
}

function lengthOf(value: unknown): number {
  return typeof value === 'string' || Array.isArray(value) ? value.length : 0;
}
