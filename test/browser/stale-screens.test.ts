import { readFile } from 'node:fs/promises';
import { describe, expect, it } from '@jest/globals';
import connectFour from '../../examples/games/connect-four.js';
import { counts, gameOnScreen, openLevel, painted, YARD } from './sokoban-support.js';
import { keptToken, rest, useSite } from './support.js';

const site = useSite({ games: [connectFour], refusals: [400, 404, 418], environment: { RATE_LIMIT: 'off' } });

const text = (words: string | RegExp) => site.page.getByText(words);
const button = (name: string | RegExp) => site.page.getByRole('button', { name });
const asPlayer = async (route: string, body?: object) => rest(site, route, await keptToken(site), body);
const PROBLEM = {
  status: 418,
  contentType: 'application/problem+json',
  body: '{"code":"INTERNAL","detail":"No."}',
};
const refuse = (url: RegExp) => site.page.route(url, (route) => route.fulfill(PROBLEM), { times: 1 });

/** Holds the next request to `url` until the returned function is called. */
async function hold(url: RegExp): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await site.page.route(url, (route) => released.then(() => route.continue()), { times: 1 });
  return release;
}

async function download(name: string) {
  const [file] = await Promise.all([site.page.waitForEvent('download'), button(name).click()]);
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') };
}

describe('a game that has changed elsewhere', () => {
  it('is forked only at the position that its replay shows', async () => {
    const path = await openLevel(site);
    const moveOn = (lurd: string) => asPlayer(`POST ${path}/moves`, { lurd });
    await moveOn('ur');
    await site.page.getByRole('link', { name: 'Replay' }).click();
    for (const [count, lurd, end] of [
      [2, 'drr', '2 / 2'],
      [2, '', '3 / 3'],
    ] as const) {
      await text(end).waitFor();
      await asPlayer(`POST ${path}/undo`, { count });
      if (lurd) await moveOn(lurd);
      await button('Play from here').click();
      await text('were taken back').waitFor();
    }
    await text('1 / 1').waitFor();
    await moveOn('r');
    await button('Play from here').click();
    await painted(site.page);
    expect(await asPlayer(`GET ${gameOnScreen(site.page)}/lurd`)).toEqual({ lurd: 'd' });
    expect((await asPlayer('GET /v1/games')).items).toHaveLength(2);
  });

  it('is not called public once it is private', async () => {
    const id = (await openLevel(site)).split('/').at(-1);
    await button('Share').click();
    await button('Make public').click();
    await button('Close').click();
    await asPlayer(`PATCH /v1/games/${id}`, { visibility: 'private' });
    await button('Share').click();
    await text('Make this game public?').waitFor();
    expect(await text('The game is public').count()).toBe(0);
  });
});

describe('a list that fails to load', () => {
  it.each([
    ['/#/leaderboard/sokoban/starter/1', 'Level', /\/leaderboard\?/, 'No results yet'],
    ['/#/new/sokoban', 'Collection', /\/levels\?/, /^0 of \d+ solved/],
  ])('at %s drops what it showed before', async (address, choice, request, contents) => {
    await site.page.goto(address);
    await text(contents).waitFor();
    await refuse(request);
    await site.page.getByLabel(choice, { exact: true }).selectOption({ index: 1 });
    await button('Try again').waitFor();
    expect(await text(contents).count()).toBe(0);
    await button('Try again').click();
    await text(contents).waitFor();
  });
});

describe('a request that is not answered', () => {
  it('shows in Saved, and is sent again', async () => {
    const { page } = site;
    await page.clock.install();
    await openLevel(site);
    await hold(/\/moves$/);
    for (const key of 'ddd') await page.keyboard.press(key);
    await counts(page, 3, 2);
    await page.goto('/#/saved');
    await text('3 moves not saved yet').waitFor();
    await page.clock.fastForward(20_000);
    await text('3 moves, 2 pushes · won').waitFor();
    expect(await text('not saved').count()).toBe(0);
  });

  it('shows that Redo is waiting', async () => {
    const path = await openLevel(site);
    await asPlayer(`POST ${path}/moves`, { lurd: 'u' });
    await asPlayer(`POST ${path}/undo`, {});
    await site.page.reload();
    await painted(site.page);
    const release = await hold(/\/redo$/);
    await button('Redo').click();
    await text('Waiting for the server').waitFor();
    release();
    await counts(site.page, 1, 0);
    await text('Waiting for the server').waitFor({ state: 'detached' });
  });
});

describe('what the arcade offers', () => {
  it('follows an imported level from its import to its collection’s end', async () => {
    const { page } = site;
    await page.goto('/#/new/sokoban');
    await text('0 of 41 solved').waitFor();
    const release = await hold(/\/collections\?defaultTitle/);
    const buffer = Buffer.from(['; Yard', ...YARD].join('\n'));
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'Mine.sok', mimeType: 'text/plain', buffer });
    await page.getByRole('progressbar', { name: 'Importing Mine.sok' }).waitFor();
    release();
    await text('0 of 1 solved').waitFor();
    expect(await download('Export')).toEqual({ name: 'Mine.sok', text: expect.stringContaining(YARD[2]) });

    await button('Play 1. Yard').click();
    await painted(page);
    for (const key of 'ddd') await page.keyboard.press(key);
    await button('Next level').waitFor();
    expect(await page.locator('.stage').getByRole('link', { name: 'Leaderboard' }).count()).toBe(0);
    const { setup } = await asPlayer(`GET ${gameOnScreen(page)}`);
    await asPlayer(`DELETE /v1/sokoban/collections/${setup.collection}`);
    await page.reload();
    await button('Choose a level').waitFor();
    await page.getByRole('link', { name: 'Replay' }).click();
    expect((await download('Download')).name).toBe('Sokoban · 1. Yard.replay.json');
  });

  it('names a watched level, and links to the leaderboard of a built-in one', async () => {
    const { token } = await rest(site, 'POST /v1/players');
    const { id, setup } = await rest(site, 'POST /v1/sokoban/games', token, {
      level: { collection: 'starter', number: 1 },
      ranked: true,
      name: 'Mine',
    });
    await site.page.goto(`/#/game/${id}`);
    await site.page.locator('.sokoban-panel', { hasText: setup.title }).waitFor();
    const link = site.page.locator('.stage').getByRole('link', { name: 'Leaderboard' });
    expect(await link.getAttribute('href')).toBe('#/leaderboard/sokoban/starter/1');
  });

  it('has Rename only for the host', async () => {
    await site.page.goto('/#/saved');
    await text('Nothing yet').waitFor();
    const { token } = await rest(site, 'POST /v1/players');
    const { id, invite } = await rest(site, 'POST /v1/connect-four/games', token, {});
    await asPlayer(`POST /v1/games/${id}/join`, { invite });
    await site.page.reload();
    await button('Delete').waitFor();
    expect(await button('Rename').count()).toBe(0);
  });
});
