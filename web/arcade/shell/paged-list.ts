import { h } from '../dom.js';
import { button } from './widgets.js';

interface Listing<Item> {
  readonly load: (after: string | undefined) => Promise<{ items: Item[]; nextCursor: string | null }>;
  readonly entry: (item: Item) => HTMLLIElement;
  /** What to say when there is nothing to list. */
  readonly empty: string;
}

/** A list of the API, with its first page loaded and a button for the next. */
export async function pagedList<Item>({ load, entry, empty }: Listing<Item>): Promise<HTMLElement> {
  const list = h('ul', { className: 'entries' });
  let after: string | undefined;
  const extend = async (): Promise<void> => {
    const { items, nextCursor } = await load(after);
    const entries = items.map(entry);
    list.append(...entries);
    entries[0]?.querySelector('a')?.focus();
    after = nextCursor ?? undefined;
    more.hidden = nextCursor === null;
  };
  const more = button('Show more', extend);
  await extend();
  return h('div', { className: 'paged' }, list, h('p', { className: 'empty' }, empty), more);
}
