import { h } from '../dom.js';
import { messageOf } from '../shell/notices.js';
import type { Visit } from '../shell/screen.js';
import { about, button } from '../shell/widgets.js';
import { poll } from './poll.js';

const REFRESH_MS = 5000;

/** A game that the player could join. */
export interface Offer {
  /** Tells it apart from the others, and stays the same while it is listed. */
  readonly key: string;
  readonly name: string;
  readonly details: string;
  readonly verb: string;
  /** What the button does, for those who do not see the row. */
  readonly label: string;
  take(): Promise<void>;
}

interface Listing {
  readonly label: string;
  readonly empty: string;
  load(): Promise<Offer[]>;
}

/** A list of games to join, kept up to date for the length of a visit. */
export function offerList({ signal }: Visit, listing: Listing): HTMLElement {
  const list = h('ul', { className: 'entries', ariaLabel: listing.label });
  const note = h('p', { className: 'muted' }, 'Looking…');
  let shown = '';

  const refresh = async (): Promise<void> => {
    if (document.hidden) return;
    try {
      const offers = await listing.load();
      note.textContent = offers.length > 0 ? '' : listing.empty;
      const contents = JSON.stringify(offers);
      if (contents === shown) return;
      shown = contents;
      const focused = list.querySelector<HTMLButtonElement>('button:focus')?.value;
      list.replaceChildren(...offers.map(entry));
      [...list.querySelectorAll('button')].find(({ value }) => value === focused)?.focus();
    } catch (error) {
      note.textContent = messageOf(error);
    }
  };
  poll(refresh, REFRESH_MS, signal);
  return h('section', { className: 'offers' }, h('h2', {}, listing.label), list, note);
}

function entry(offer: Offer): HTMLLIElement {
  const take = Object.assign(
    button(offer.verb, () => offer.take()),
    { value: offer.key, ariaLabel: offer.label },
  );
  return h('li', {}, about(offer.name, offer.details), take);
}
