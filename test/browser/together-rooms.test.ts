import { expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { encode } from 'uqr';
import { race } from '../e2e/seats/support.js';
import { FakeTimers } from '../support/fake-timers.js';
import { useSite } from './support.js';
import { button, heading, link, playersOf, seats } from './together-support.js';

const relay = {
  ...race,
  kind: 'relay',
  title: 'Relay',
  team: (seat: number) => seat % 2,
  timer: () => ({ id: 'lap', seconds: 600 }),
  onTimer: () => undefined,
};

const timers = new FakeTimers(Date.now());
const site = useSite({
  games: [race, relay],
  timers,
  refusals: [404],
  device: { viewport: { width: 360, height: 640 } },
});
const { as, gameOn, player } = playersOf(site);

/** Moves the server's clock on until the page shows the text, in steps that let sockets answer their heartbeats. */
async function advanceUntil(page: Page, text: string) {
  while (!(await page.getByText(text).first().isVisible())) await timers.advance(500);
}

async function joinByCode(name: string, code: string): Promise<Page> {
  const page = await site.visitAsStranger('/#/join');
  await page.getByLabel('Room code').fill(code);
  await page.getByLabel('Your name').fill(name);
  await button(page, 'Join').click();
  return page;
}

it('gathers friends by room code, lets them choose a team, and starts with whoever came', async () => {
  const ann = await player('Ann', 'relay');
  await ann.getByRole('combobox', { name: 'Players' }).selectOption('4');
  await button(ann, 'Invite a friend').click();
  const code = await ann
    .getByLabel('Room code')
    .getByText(/^\w{6}$/)
    .innerText();
  const darkModules = await ann.evaluate(`{
    const canvas = document.querySelector('.invitation canvas');
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    [...data].filter((_, index) => index % 4 === 0).map((red) => red === 0);
  }`);
  expect(darkModules).toEqual(
    encode(await ann.getByLabel('Invite link').inputValue(), { border: 4 }).data.flat(),
  );
  expect(await button(ann, /^Start with/).count()).toBe(0);

  const bob = await joinByCode('Bob', 'AAAAAA');
  await bob.getByRole('alert').getByText('No game is waiting under this code').waitFor();
  await bob.getByLabel('Room code').fill(code.toLowerCase());
  await button(bob, 'Join').click();
  await button(bob, 'Sit in seat 4').click();
  await seats(ann).nth(3).getByText('Bob').waitFor();
  await seats(bob).nth(3).getByText('Seat 4 · team 2 · you').waitFor();
  expect(await button(bob, /^Start with/).count()).toBe(0);
  expect(await bob.evaluate('document.documentElement.scrollWidth')).toBe(360);

  await button(ann, 'Start with 2 players').click();
  await heading(bob, 'Waiting for Ann').waitFor();
  await seats(bob).filter({ hasText: 'Time left' }).getByRole('timer').waitFor();
});

it('calls a host back who has browsed away, and says who is disconnected and who ran out of time', async () => {
  const ann = await player('Ann', 'race');
  await ann.getByRole('combobox', { name: 'Turn clock' }).selectOption('1 minute');
  await button(ann, 'Invite a friend').click();
  const code = await ann
    .getByLabel('Room code')
    .getByText(/^\w{6}$/)
    .innerText();
  const { id } = await gameOn(ann);
  await as(ann, `PATCH /v1/games/${id}`, { name: 'Easy prey', visibility: 'public' });
  await link(ann, 'Settings').click();

  const bob = await joinByCode('Bob', code);
  await ann.getByText('Your turn: Easy prey').waitFor();
  expect(await ann.title()).toBe('Your turn · Settings · Gridcade');
  await advanceUntil(bob, 'disconnected');
  expect(await seats(bob).first().innerText()).toMatch(/Ann\s+disconnected/);

  await link(ann, 'Go to the game').click();
  await heading(ann, 'Your turn').waitFor();
  expect(await ann.title()).toBe('Your turn · Easy prey · Gridcade');
  expect(await link(ann, 'Go to the game').count()).toBe(0);
  const stranger = await site.visitAsStranger(`/#/game/${id}`);
  await heading(stranger, 'Watching Ann · Race').waitFor();

  await button(ann, 'Leave').click();
  await ann.getByRole('dialog').waitFor();
  await advanceUntil(ann, 'You ran out of time.');
  await bob.getByText('Ann ran out of time.').waitFor();
  await ann.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await ann.title()).toBe('Easy prey · Gridcade');
});

it('shows what a match seeks and who waits on other terms, and switches to them', async () => {
  const [ann, bob] = [await player('Ann', 'turf'), await player('Bob', 'turf')];
  await ann.getByLabel('Length').selectOption('5 minutes');
  await button(ann, 'Quick match').click();
  await ann.getByText('Quick match · 2 players · lasts 5 minutes').waitFor();
  await button(ann, 'Fill up with bots').waitFor();
  await button(bob, 'Quick match').click();
  await button(bob, 'Switch to the match of 2 players · lasts 5 minutes').waitFor();
  expect(await button(bob, /^Switch/).count()).toBe(1);
  await button(bob, /^Switch/).click();

  for (const page of [ann, bob]) await heading(page, 'Get ready').waitFor();
  expect(bob.url()).toBe(ann.url());
  expect((await as(bob, 'GET /v1/games')).items).toHaveLength(1);
});

it('keeps each share of Turf beside its name on a phone, and places a leaver as the result does', async () => {
  const ann = await player('Ann', 'turf');
  await ann.getByRole('combobox', { name: 'Players' }).selectOption('3');
  await button(ann, 'Play against bots').click();
  const share = ann.getByRole('list', { name: 'Shares of land' }).getByRole('listitem').nth(1);
  const name = await share.getByText('Bot 2').boundingBox();
  const figure = await share.getByText('%').boundingBox();
  expect(figure!.x - name!.x - name!.width).toBeLessThan(6);
  expect(name!.width).toBeLessThan(50);
  expect(
    await ann.evaluate(`parseFloat(getComputedStyle(document.querySelector('.turf-shares')).fontSize)`),
  ).toBeGreaterThanOrEqual(12);

  await as(ann, `POST /v1/games/${(await gameOn(ann)).id}/leave`);
  await seats(ann, 'Result').last().getByText('3rd').waitFor();
  expect(await ann.locator('dt:text-is("Place") + dd').textContent()).toBe('3 of 3');
});
