import { beforeEach, expect, test } from '@jest/globals';
import word from '../../examples/games/word-of-the-day.js';
import { FakeTimers } from '../support/fake-timers.js';
import { painted } from './sokoban-support.js';
import { keptToken, rest, useSite } from './support.js';

const DAY_MS = 24 * 60 * 60 * 1000;
const KEYS = { l: 'ArrowLeft', u: 'ArrowUp', r: 'ArrowRight', d: 'ArrowDown' };
const MARKUP = '<b>Ann</b>';

// The first test falls on a Monday, whose level is the easiest.
const timers = new FakeTimers(Date.UTC(2029, 11, 30, 12));
const site = useSite({
  games: [word],
  timers,
  environment: { RATE_LIMIT: 'off' },
  // At the server's noon, this browser's calendar is already a day further.
  device: {
    timezoneId: 'Pacific/Kiritimati',
    locale: 'en-US',
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
  },
});

const button = (name: string) => site.page.getByRole('button', { name, exact: true });
const link = (name: string) => site.page.getByRole('link', { name, exact: true });
const challenge = (title: string) => site.page.locator('.today li', { hasText: title });
const offers = () =>
  site.page.locator('.stage :is(header, .side, .overlay) :is(a, button):visible').allTextContents();
const today = () => new Date(timers.now()).toISOString().slice(0, 10);

async function passDay() {
  timers.stall(DAY_MS);
  await site.page.clock.setFixedTime(Math.floor(timers.now()));
}

async function copied() {
  await button('Copy result').click();
  await site.page.getByText('Your result is copied.').waitFor();
  // Otherwise this notice would pass for the next copy's.
  await site.page.evaluate(`document.getElementById('notices').replaceChildren()`);
  return site.page.evaluate('navigator.clipboard.readText()');
}

async function missWord(token: string) {
  const { id } = await rest(site, 'POST /v1/word/daily', token);
  for (let i = 0; i < 6; i++)
    await rest(site, `POST /v1/word/games/${id}/moves`, token, { guess: `xxxx${'abcdef'[i]}` });
}

/** A daily game has no hints, so another player asks for one in a copy of its level. */
async function rivalSolves(): Promise<string> {
  const { token } = await rest(site, 'POST /v1/players', undefined, { name: MARKUP });
  const { id, board } = await rest(site, 'POST /v1/sokoban/daily', token);
  const copy = await rest(site, 'POST /v1/sokoban/games', token, { level: { text: board.join('\n') } });
  const { lurd } = await rest(site, `POST /v1/sokoban/games/${copy.id}/hint`, token, {});
  await rest(site, `POST /v1/sokoban/games/${id}/moves`, token, { lurd });
  return lurd;
}

// Each test has a day of its own.
beforeEach(async () => {
  await passDay();
  await site.page.goto('/');
  await challenge('Xonix').waitFor();
});

test('a level is played from the menu, its result copied, and its replay shown the next day', async () => {
  const { page } = site;
  const date = today();
  const lurd = await rivalSolves();
  const effort = `${lurd.length} moves, ${lurd.replace(/[lurd]/g, '').length} pushes`;
  await button('Play today’s Sokoban').click();
  await painted(page);
  expect(await offers()).toEqual(['Daily board', 'Help', 'UndoZ', 'RedoY', 'RestartR']);
  for (const letter of lurd.toLowerCase()) await page.keyboard.press(KEYS[letter as keyof typeof KEYS]);
  await page.getByText(`Solved in ${effort}.`).waitFor();
  expect(await offers()).toEqual(['Daily board', 'Help', 'UndoZ', 'RedoY', 'RestartR', 'Copy resultC']);
  expect(await copied()).toBe(`Sokoban · Daily ${date}\n${effort}\nRank 2 of 2 · 1-day streak`);

  await link('Daily board').click();
  await page.locator('.entries').getByText(MARKUP).waitFor();
  expect(await link('Replay').count()).toBe(0);
  expect(await link('Next day').count()).toBe(0);

  await link('Gridcade').click();
  await challenge('Sokoban').getByText('Done · Rank 2 of 2 · 1-day streak').waitFor();
  await passDay();
  await challenge('Sokoban').getByText('One attempt · 1-day streak').waitFor();

  await link('Daily board of Sokoban').click();
  await link('Previous day').click();
  await link('Next day').waitFor();
  expect(await copied()).toBe(`Sokoban · Daily ${date}\n${effort}\nRank 2 of 2`);
  await link('Replay').first().click();
  await page.getByRole('heading', { name: `Replay · ${MARKUP} · Sokoban · Daily ${date}` }).waitFor();
  await page.getByRole('group', { name: 'Playback' }).getByText(`0 / ${lurd.length}`).waitFor();
});

test('the menu starts no game, and keeps the server’s day and time if the browser is ahead', async () => {
  const { page } = site;
  const section = page.getByRole('region', { name: 'Today' });
  const day = new Date(today()).toLocaleDateString('en-US', { dateStyle: 'medium', timeZone: 'UTC' });
  expect(await section.locator('strong').allTextContents()).toEqual(['Xonix', 'Sokoban', 'Word of the Day']);
  expect(await section.getByRole('timer').textContent()).toBe('12:00:00');
  expect((await rest(site, 'GET /v1/games', await keptToken(site))).items).toEqual([]);

  const asked = page.waitForResponse(/xonix\/daily/);
  await page.clock.setFixedTime(timers.now() + DAY_MS);
  await asked;
  await section.getByText(day).waitFor();
  await section.getByText('12:00:00').waitFor();
  await page.reload();
  expect(await section.getByRole('timer').textContent()).toBe('12:00:00');
  timers.stall(DAY_MS);
  await page.clock.setFixedTime(timers.now() + DAY_MS);
  await section.getByText(day).waitFor({ state: 'detached' });

  await button('Play today’s Xonix').click();
  await page.getByRole('heading', { name: 'Ready?' }).waitFor();
  expect(await button('Share').count()).toBe(0);
  await link('Gridcade').click();
  const id = (await link('Continue today’s Xonix').getAttribute('href'))!.split('/').at(-1);

  await rest(site, `DELETE /v1/games/${id}`, await keptToken(site));
  await page.reload();
  await challenge('Xonix').getByText('Attempt deleted').waitFor();
  expect(await button('Play today’s Xonix').count()).toBe(0);
});

test('a studio’s challenge ends with its result, and its board has pages', async () => {
  const { page } = site;
  await button('Play today’s Word of the Day').click();
  await page.locator('.stage').waitFor();
  await missWord(await keptToken(site));
  await page.getByRole('heading', { name: 'Game over' }).waitFor();
  expect(await copied()).toBe(`Word of the Day · Daily ${today()}\nScore 7\nRank 1 of 1 · 1-day streak`);
  expect((await offers()).filter((it) => /again|Replay|Share|Leaderboard/.test(it))).toEqual([]);

  for (let i = 0; i < 50; i++) await missWord((await rest(site, 'POST /v1/players')).token);
  await link('Daily board').click();
  await button('Show more').click();
  await page.locator('.entries > li').nth(50).getByText('Score 7').waitFor();

  await link('Saved').click();
  await button('Rename').waitFor();
  expect(await link('Replay').count()).toBe(0);
  await passDay();
  await page.reload();
  await link('Replay').waitFor();
});
