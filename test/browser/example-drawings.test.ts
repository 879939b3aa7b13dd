import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import games from '../../examples/games/all.js';
import { FakeTimers } from '../support/fake-timers.js';
import { rest, useSite } from './support.js';

const KINDS = ['connect-four', 'hearts', 'werewolf', 'word', 'tanks'];
const NAMES = ['Ann', 'Bob', 'Cat', 'Dan'];

const timers = new FakeTimers(Date.now());
const site = useSite({
  games,
  drawings: Object.fromEntries(KINDS.map((kind) => [kind, `examples/games/${kind}.drawing.ts`])),
  timers,
  environment: { BUILT_IN_GAMES: 'off', RATE_LIMIT: 'off' },
  device: { viewport: { width: 320, height: 568 }, hasTouch: true, reducedMotion: 'reduce' },
});

const button = (name: string | RegExp) => site.page.getByRole('button', { name, exact: true });
const shown = (text: string, page: Page = site.page) =>
  page.locator('.plain-drawing').getByText(text).waitFor();

const isShown = (text: string) => () => site.page.getByText(text).isVisible();

/** Moves the server's clock in steps, and lets the server and the page catch up after each. */
async function passTimeUntil(isDone: () => Promise<boolean>, stepMs = 33) {
  for (let step = 0; step < 400 && !(await isDone()); step++) {
    await timers.advance(stepMs);
    await site.page.waitForTimeout(33);
  }
  expect(await isDone()).toBe(true);
}

/** Fills every seat with a player, for whom the test can look and move, or whose screen it can open. */
async function startGame(kind: string, seats: number, setup = {}) {
  const tokens: string[] = [];
  for (const name of NAMES.slice(0, seats))
    tokens.push((await rest(site, 'POST /v1/players', undefined, { name })).token);
  const isShared = seats > 1 && { open: true, visibility: 'public' };
  const { id } = await rest(site, `POST /v1/${kind}/games`, tokens[0], { ...setup, ...isShared });
  for (const token of tokens.slice(1)) await rest(site, `POST /v1/games/${id}/join`, token, {});
  return {
    view: (seat: number) => rest(site, `GET /v1/games/${id}`, tokens[seat]),
    move: (seat: number, input: object) =>
      rest(site, `POST /v1/${kind}/games/${id}/moves`, tokens[seat], input),
    watch: () => site.visitAsStranger(`/#/game/${id}`),
    async open(seat: number) {
      await site.page.addInitScript(`localStorage.setItem('gridcade:token', '${tokens[seat]}')`);
      await site.page.goto(`/#/game/${id}`);
    },
  };
}

test('Connect Four says who has which colour, and marks the winning four', async () => {
  const game = await startGame('connect-four', 2);
  for (const [turn, column] of [0, 1, 0, 2, 0, 4, 6].entries()) await game.move(turn % 2, { column });
  await game.open(1);
  await shown('You are yellow');
  await shown('Ann is red');
  await button(/^Drop in column 3/).tap();

  await button(/column 3, which holds winning yellow$/).waitFor();
  expect(await button(/winning/).count()).toBe(4);
});

test('Hearts is passed and played by tapping, and a spectator sees the trick but no hand', async () => {
  const game = await startGame('hearts', 4);
  const playFirstCard = async (seat: number) => game.move(seat, (await game.view(seat)).legalInputs[0]);
  const hand = site.page.getByRole('group', { name: 'Your hand' });
  const tapFirstCard = () => hand.getByRole('button', { disabled: false }).first().tap();
  await game.open(0);
  const spectator = await game.watch();
  await shown('Cards are being passed', spectator);
  for (const cards of ['3 cards', '2 more', '1 more']) {
    await shown(`Pass ${cards} to Bob`);
    await hand.getByRole('button').nth(parseInt(cards)).tap();
    for (const seat of [1, 2, 3]) await playFirstCard(seat);
  }
  await hand.getByRole('button').nth(12).waitFor();

  const [leader] = (await game.view(0)).toMove;
  for (const seat of [0, 1, 2, 3].map((step) => (leader + step) % 4)) {
    await shown(`Waiting for ${NAMES[seat]}`, spectator);
    await (seat === 0 ? tapFirstCard() : playFirstCard(seat));
  }
  await shown('took the last trick');
  await shown(`${NAMES[(await game.view(0)).toMove[0]]} took the last trick`, spectator);
  expect(await hand.getByRole('button').count()).toBe(12);
  expect(await spectator.getByRole('button', { name: / of / }).count()).toBe(0);
});

test('a wolf chooses a victim, and what it says stays as it was typed', async () => {
  const game = await startGame('werewolf', 4);
  const roles = await Promise.all(NAMES.map(async (_, seat) => (await game.view(seat)).state.roles[seat]));
  const victim = NAMES[roles.indexOf('villager')];
  await game.open(roles.indexOf('wolf'));
  await shown('You are a wolf');
  await button(victim).tap();
  await button(`${victim}, chosen by 1, your choice`).waitFor();
  await passTimeUntil(isShown('The village wakes'), 1000);
  await button(`${victim}, dead, villager`).waitFor();

  const message = site.page.getByLabel('Message');
  await message.fill('It was {1} <b>or</b> {2}');
  await message.press('Enter');
  await shown('It was {1} <b>or</b> {2}');
  expect(await message.inputValue()).toBe('');
  await site.page.reload();
  await shown('It was {1} <b>or</b> {2}');
});

test('a word is typed on both keyboards, and its marks are told in words', async () => {
  const game = await startGame('word', 1, { seed: 1 });
  await game.open(0);
  for (const key of ['c', 'r', 'x', 'Backspace', 'Enter']) await button(key).tap();
  await shown('A guess has five letters.');
  await site.page.keyboard.type('Ane\ndr');
  await shown('c, not in the word. r, right place. a, wrong place');
  await button('r, right place').waitFor();

  await site.page.keyboard.type('eam\n');
  await shown('m, right place');
  expect(await game.view(0)).toMatchObject({ status: 'won', seats: [{ score: 2 }] });
});

test('a tank fires by its button and by a key, and drives by the stick', async () => {
  const { page } = site;
  const game = await startGame('tanks', 4);
  await game.open(0);
  await shown('Blue (you) 6');
  await passTimeUntil(isShown('1:59'));

  await button('Fire').tap();
  await passTimeUntil(isShown('Orange 5'));
  await page.keyboard.press('Space');
  await passTimeUntil(isShown('Orange 4'));

  const { x, y, width, height } = (await page.locator('.stick').boundingBox())!;
  await page.mouse.move(x + width / 2, y + height - 5);
  await page.mouse.down();
  await passTimeUntil(async () => (await game.view(0)).state.tanks[0].y > 40);
});
