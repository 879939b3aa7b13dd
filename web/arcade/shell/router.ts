import { GridcadeError } from 'gridcade/client';
import { h } from '../dom.js';
import { exportButton } from './account.js';
import { messageOf } from './notices.js';
import type { Page, Screen, Shell } from './screen.js';
import { clientStoredAs, PLAYER_KEY } from './session.js';
import { changeTitle } from './title.js';
import { button, link, page, row } from './widgets.js';

export interface RouterOptions {
  /** The screens, by the first segment of the path after `#/`. */
  readonly screens: ReadonlyMap<string, Screen>;
  readonly enter: () => Promise<Shell>;
  readonly onShow: (page: Page) => void;
}

/** Keeps `main` showing the screen that the address names. */
export function route({ screens, enter, onShow }: RouterOptions): void {
  let leaving = new AbortController();

  async function load(signal: AbortSignal): Promise<Page> {
    const [name = '', ...segments] = location.hash.split('/').slice(1).map(decodeURIComponent);
    const screen = screens.get(name);
    if (!screen) throw new Error('The arcade has no such page.');
    return screen({ shell: await enter(), signal }, ...segments);
  }

  async function navigate(): Promise<void> {
    leaving.abort();
    const { signal } = (leaving = new AbortController());
    const next = await load(signal).catch((error: unknown) => failure(error));
    if (signal.aborted) return;
    show(next);
    onShow(next);
  }

  addEventListener('hashchange', () => void navigate());
  void navigate();
}

/** Rebuilds the screen at the same address. */
export function revisit(): void {
  dispatchEvent(new HashChangeEvent('hashchange'));
}

function show({ title, element }: Page): void {
  changeTitle({ page: title });
  document.querySelector('main')?.replaceChildren(element);
  for (const each of document.querySelectorAll<HTMLAnchorElement>('.masthead nav a'))
    each.ariaCurrent = location.hash.startsWith(each.hash) ? 'page' : null;
  scrollTo(0, 0);
  const heading = element.querySelector('h1');
  if (heading) Object.assign(heading, { tabIndex: -1 }).focus();
}

function failure(error: unknown): Page {
  // A reload also signs in again, in case the server no longer knows this guest.
  const ways = row(
    button('Try again', () => location.reload(), 'primary'),
    error instanceof GridcadeError && error.code === 'BANNED'
      ? exportButton(clientStoredAs(PLAYER_KEY))
      : link('Menu', '#/'),
  );
  return page('That did not work', null, h('p', { role: 'alert' }, messageOf(error)), ways);
}
