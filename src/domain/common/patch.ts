/**
 * The difference between two JSON values. An object holds a patch for each field or item that changed, a list holds the
 * new value as its only item, and anything else is the new value itself.
 */
export type Patch = { readonly [key: string]: Patch } | readonly [unknown] | string | number | boolean | null;

type Fields = Record<string, unknown>;

export function patchBetween(before: unknown, after: unknown): Patch {
  const patch = diff(before, after);
  if (patch !== undefined) return patch;
  return isObject(after) ? {} : [after];
}

/** Changes `value` in place where it can, and returns the result. */
export function applyPatch(value: unknown, patch: Patch): unknown {
  if (Array.isArray(patch)) return patch[0];
  if (!isObject(patch)) return patch;
  const fields = value as Fields;
  for (const key in patch) fields[key] = applyPatch(fields[key], patch[key] as Patch);
  return value;
}

/** Returns undefined if they are equal. */
function diff(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (!isObject(after)) return (after ?? null) as Patch;
  if (!isObject(before) || Array.isArray(before) !== Array.isArray(after)) return [after];
  return Array.isArray(after) ? diffItems(before as unknown as unknown[], after) : diffFields(before, after);
}

function diffItems(before: readonly unknown[], after: readonly unknown[]): Patch | undefined {
  if (before.length !== after.length) return [after];
  let patch: Record<number, Patch> | undefined;
  for (let index = 0; index < after.length; index++) {
    const change = diff(before[index], after[index]);
    if (change !== undefined) (patch ??= {})[index] = change;
  }
  return patch;
}

/** An object that has gained, lost or reordered a field is replaced. JSON has no field whose value is undefined. */
function diffFields(before: Fields, after: Fields): Patch | undefined {
  const keys = Object.keys(before);
  let patch: Record<string, Patch> | undefined;
  let count = 0;
  for (const key in after) {
    if (key !== keys[count++]) return [after];
    const [old, value] = [before[key], after[key]];
    if (old === value) continue;
    if (old === undefined || value === undefined || key === '__proto__') return [after];
    const change = diff(old, value);
    if (change !== undefined) (patch ??= {})[key] = change;
  }
  return count === keys.length ? patch : [after];
}

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}
