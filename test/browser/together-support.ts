import type { Page } from 'playwright-core';
import { rest, type Site } from './support.js';

export const heading = (page: Page, name: string | RegExp) =>
  page.getByRole('heading', { name, exact: true });
export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
export const seats = (page: Page, name = 'Seats') => page.getByRole('list', { name }).getByRole('listitem');

export function playersOf(site: Site) {
  const as = async (page: Page, route: string, body?: object) =>
    rest(site, route, await page.evaluate<string>(`localStorage.getItem('gridcade:token')`), body);
  return {
    as,
    gameOn: (page: Page) => as(page, `GET /v1/games/${page.url().split('/').at(-1)}`),
    /** In the lobby with their name typed, in a profile of their own. */
    player: async (name: string, kind = 'connect-four'): Promise<Page> => {
      const page = await site.visitAsStranger(`/#/new/${kind}`);
      await page.getByLabel('Your name').fill(name);
      return page;
    },
  };
}
