import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { race } from '../e2e/seats/support.js';
import { ADMIN_TOKEN } from '../support/admin.js';
import { CLASSIC_SOLUTION } from '../unit/sokoban/classic-solution.js';
import { rest, useSite } from './support.js';

const MARKUP = '<img src=x onerror=alert(1)> Mal';

let answer = 500;
const receiver = createServer((request, response) =>
  request.resume().on('end', () => response.writeHead(answer).end()),
);
const environment = { ADMIN_TOKEN, WEBHOOK_URL: '', WEBHOOK_SECRET: `whsec_${btoa('a'.repeat(32))}` };
beforeAll(async () => {
  await new Promise<void>((resolve) => receiver.listen(0, '127.0.0.1', resolve));
  environment.WEBHOOK_URL = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/`;
});
const site = useSite({ environment, games: [race], refusals: [401] });
afterAll(() => void receiver.close());

const press = (name: string) => site.page.getByRole('button', { name, exact: true }).click();
const follow = (name: string) => site.page.getByRole('link', { name, exact: true }).first().click();
const see = (text: string | RegExp) =>
  site.page.locator('main').getByText(text, { exact: true }).first().waitFor();
const dialog = (name: string) => site.page.getByRole('dialog').getByRole('button', { name }).click();
/** Into the folder SCREENSHOTS, if it is set. */
const picture = async (name: string) =>
  process.env.SCREENSHOTS &&
  site.page.screenshot({ path: join(process.env.SCREENSHOTS, `admin-${name}.png`) });

async function signIn(token = ADMIN_TOKEN) {
  await site.page.goto('/admin');
  await site.page.getByLabel('Admin token').fill(token);
  await press('Sign in');
}

async function refreshUntil(shown: { count(): Promise<number> }) {
  while ((await shown.count()) === 0) {
    await press('Refresh');
    await site.page.waitForTimeout(200);
  }
}

async function saved(button: string) {
  const [download] = await Promise.all([site.page.waitForEvent('download'), press(button)]);
  return JSON.parse(await readFile(await download.path(), 'utf8'));
}

test('the token is asked for, stays in its tab and out of URLs, and only the admin API is called', async () => {
  const { page } = site;
  const urls: string[] = [];
  page.on('request', (request) => urls.push(request.url()));
  await signIn('not-the-admin-token');
  await see('This is not the admin token.');
  await picture('sign-in');

  await signIn();
  await see('Ready');
  await page.reload();
  await see('Games running');
  await picture('status');

  expect(await page.evaluate(() => JSON.stringify(localStorage) + document.cookie)).not.toContain(
    ADMIN_TOKEN,
  );
  const isOwn = (url: string) => /^\/(admin$|static\/admin\/|v1\/admin\/)/.test(new URL(url).pathname);
  expect(urls.filter((url) => url.includes(ADMIN_TOKEN) || (url.startsWith('http') && !isOwn(url)))).toEqual(
    [],
  );
  await press('Sign out');
  await page.getByLabel('Admin token').waitFor();
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
});

test('an admin finds a cheat, watches, strikes, renames, bans, exports and deletes', async () => {
  const { page } = site;
  const { token, player } = await rest(site, 'POST /v1/players', undefined, { name: MARKUP });
  const post = (path: string, body: object) => rest(site, `POST /v1/${path}`, token, body);
  const ranked = await post('sokoban/games', { ranked: true, name: 'Too good' });
  await post(`sokoban/games/${ranked.id}/moves`, { lurd: CLASSIC_SOLUTION });
  const running = await post('pacman/games', { name: 'On autopilot', autopilot: true });
  const secret = await post('race/games', { name: '<b>Private</b>' });

  await signIn();
  await follow('Players');
  await page.getByLabel('Search').fill('<IMG');
  await press('Find');
  await page.waitForURL(/search=/);
  await see(MARKUP);
  await picture('players');
  await follow(MARKUP);
  await see('<b>Private</b>');
  await picture('player');

  await follow('<b>Private</b>');
  await see(/"sum": 0/);
  await post(`race/games/${secret.id}/moves`, { add: 2 });
  await see(/"sum": 2/);
  await follow(MARKUP);
  await follow('On autopilot');
  await page.locator('.picture canvas').waitFor();
  await see('paused');
  await post(`games/${running.id}/resume`, {});
  await see(/Seat 0 · score [1-9]/);
  await picture('watching');

  await follow('Games');
  await page.getByLabel('status', { exact: true }).selectOption('won');
  await follow('Too good');
  expect((await saved('Download replay')).result.status).toBe('won');
  await press('Strike result');
  await picture('strike');
  await dialog('Cancel');
  expect((await rest(site, 'GET /v1/sokoban/leaderboard')).items).toHaveLength(1);
  await press('Strike result');
  await dialog('Strike');
  await page.getByRole('button', { name: 'Strike result' }).waitFor({ state: 'detached' });
  expect((await rest(site, 'GET /v1/sokoban/leaderboard')).items).toEqual([]);

  await follow('Webhooks');
  await refreshUntil(page.locator('.entries .alarm', { hasText: '500' }));
  await picture('webhooks');
  answer = 204;
  await press('Retry');
  await refreshUntil(page.locator('.badge', { hasText: 'delivered' }));

  await page.goto(`/admin#/player/${player.id}`);
  await press('Rename');
  await page.getByLabel('Name', { exact: true }).fill('Mallory');
  await page.keyboard.press('Enter');
  await see('Mallory');
  await press('Ban');
  await dialog('Ban');
  await see('Banned');
  await page.setViewportSize({ width: 375, height: 700 });
  await picture('phone');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await page.setViewportSize({ width: 1280, height: 800 });
  expect((await saved('Export')).games).toHaveLength(3);
  await press('Unban');
  await page.getByRole('button', { name: 'Ban', exact: true }).waitFor();
  await press('Delete');
  await dialog('Delete');
  await see('Nobody has played yet.');

  await follow('Audit');
  await see('Deleted a player');
  await picture('audit');
  expect(await page.locator('.entries strong').allTextContents()).toEqual([
    'Deleted a player',
    'Unbanned a player',
    'Banned a player',
    'Renamed a player',
    'Retried a webhook',
    'Struck a result',
  ]);
});

test('a fixed match is listed with all its players, struck and marked', async () => {
  const guests = await Promise.all(
    ['Fixer', 'Stooge'].map((name) => rest(site, 'POST /v1/players', undefined, { name })),
  );
  let game;
  for (const { token } of guests)
    game = await rest(site, 'POST /v1/race/matches', token, { seats: 2, ranked: true });
  await rest(site, `POST /v1/games/${game.id}/leave`, guests[1].token);
  await signIn();
  await follow('Games');
  const entry = site.page.locator('.entries li', { hasText: 'Fixer' }).filter({ hasText: 'Stooge' });
  await entry.getByRole('link', { name: 'race' }).click();
  await press('Strike result');
  await picture('strike-match');
  await dialog('Strike');
  await see('struck');
  expect((await rest(site, 'GET /v1/race/ratings')).items).toEqual([]);
  await follow('Games');
  await entry.getByText('struck').waitFor();
  await picture('struck');
});
