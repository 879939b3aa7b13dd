import { invalidField } from '../model/errors.js';

export interface PageRequest {
  readonly first: number;
  readonly after?: string | undefined;
}

export interface Page<Item> {
  readonly items: Item[];
  readonly nextCursor: string | null;
}

/** Makes a page from up to `first + 1` rows; the extra one only shows that there is more. */
export function pageOf<Row>(rows: readonly Row[], first: number, cursorOf: (row: Row) => string): Page<Row> {
  const items = rows.slice(0, first);
  const last = items.at(-1);
  return { items, nextCursor: rows.length > first && last !== undefined ? cursorOf(last) : null };
}

/** A cursor names a place in a list that is sorted by a number, and then by id. */
export function cursorAt(order: number, id: string): string {
  return `${order}_${id}`;
}

export function placeIn(cursor: string | undefined): { order: number; id: string } | undefined {
  if (cursor === undefined) return undefined;
  const [, order, id] = /^(\d{1,15}(?:\.\d{1,16})?)_([\w-]+)$/.exec(cursor) ?? [];
  if (!order || !id) throw invalidField('after', 'This is not a cursor of this list.');
  return { order: Number(order), id };
}
