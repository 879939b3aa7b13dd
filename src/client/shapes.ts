/** The fields of a GraphQL type, all the way down. */
export type Shape = 'scalar' | 'enum' | { readonly [field: string]: Shape };

export function selectionOf(shape: Shape): string {
  if (typeof shape === 'string') return '';
  return `{ ${Object.entries(shape)
    .map(([field, inner]) => `${field} ${selectionOf(inner)}`)
    .join('')}} `;
}

/** Lowers the enums of a GraphQL value, so that what comes over the socket has the types of what comes by REST. */
export function inRestSpelling(value: unknown, shape: Shape): unknown {
  if (value === null || shape === 'scalar') return value;
  if (Array.isArray(value)) return value.map((item) => inRestSpelling(item, shape));
  if (shape === 'enum') return (value as string).toLowerCase();
  const fields = value as Record<string, unknown>;
  return Object.fromEntries(
    Object.entries(shape).map(([field, inner]) => [field, inRestSpelling(fields[field], inner)]),
  );
}
