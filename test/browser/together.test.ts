import { describe, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import connectFour from '../../examples/games/connect-four.js';
import { rest, useSite } from './support.js';
import { button, heading, link, playersOf, seats } from './together-support.js';

const HOSTILE_NAME = '<img src=x onerror=alert(1)>';

const site = useSite({ games: [connectFour] });
const { as, gameOn, player } = playersOf(site);

async function drop(page: Page, column: number) {
  await heading(page, 'Your turn').waitFor();
  await page.getByRole('region', { name: 'Controls' }).getByRole('button').nth(column).press('Enter');
  await heading(page, 'Your turn').waitFor({ state: 'detached' });
}

async function playToWin(winner: Page, loser: Page) {
  for (let round = 0; round < 3; round++) {
    await drop(winner, 0);
    await drop(loser, 1);
  }
  await drop(winner, 0);
  await heading(winner, 'You won!').waitFor();
}

describe('playing together', () => {
  it('plays by invite and keyboard, through reloads, with names as text, and a rematch that both see', async () => {
    const ann = await player(HOSTILE_NAME);
    await button(ann, 'Invite a friend').press('Enter');
    const invite = await ann.getByLabel('Invite link').inputValue();
    await ann.reload();
    expect(await ann.getByLabel('Invite link').inputValue()).toBe(invite);
    const { invite: secret } = await gameOn(ann);
    expect(new URL(invite)).toMatchObject({
      pathname: '/',
      search: '',
      hash: expect.stringContaining(secret),
    });

    const bob = await site.visitAsStranger(invite);
    await bob.getByLabel('Your name').fill('Bob');
    await bob.keyboard.press('Enter');
    await heading(bob, `Waiting for ${HOSTILE_NAME}`).waitFor();
    expect(bob.url()).toBe(ann.url());
    await bob.reload();
    await seats(bob).nth(1).getByText('you').waitFor();

    await playToWin(ann, bob);
    await heading(bob, `${HOSTILE_NAME} won`).waitFor();
    expect(await seats(bob, 'Result').allTextContents()).toEqual([`1st${HOSTILE_NAME}`, '2ndBob(you)']);
    expect(await bob.locator('img').count()).toBe(0);

    await ann.keyboard.press('Tab');
    await ann.keyboard.press('Enter');
    await ann.getByText('Waiting for Bob to accept').waitFor();
    await bob.getByText(`${HOSTILE_NAME} wants a rematch.`).waitFor();
    await link(bob, 'Accept').click();
    await heading(bob, 'Your turn').waitFor();
    await heading(ann, 'Waiting for Bob').waitFor();
    expect(bob.url()).toBe(ann.url());
  });

  it('plays a ranked match on a clock, through a reload, shows the ratings, and matches again', async () => {
    const pages = [await player('Ann'), await player('Bob')];
    for (const page of pages) {
      await page.getByRole('checkbox', { name: 'Ranked' }).check();
      await button(page, 'Quick match').click();
      await seats(page).first().waitFor();
    }
    await pages[0].getByRole('timer').waitFor();
    const [first, second] = (await gameOn(pages[0])).mySeat === 0 ? pages : pages.toReversed();
    // A device whose time is an hour fast.
    await first.clock.install({ time: Date.now() + 3_600_000 });
    await first.reload();
    await seats(first)
      .first()
      .getByRole('timer')
      .getByText(/^0:[345]\d$/)
      .waitFor();

    await playToWin(first, second);
    const { items } = await rest(site, 'GET /v1/connect-four/ratings');
    for (const place of [0, 1])
      await seats(second, 'Result')
        .nth(place)
        .getByText(`rating ${items[place].rating.toLocaleString('en')}`)
        .waitFor();
    await seats(first, 'Result')
      .first()
      .getByText(`(+${items[0].rating - 1000})`)
      .waitFor();

    const { id } = await gameOn(first);
    for (const page of pages) await button(page, 'New match').click();
    await heading(first, /^(Your turn|Waiting for .+)$/).waitFor();
    expect(await gameOn(first)).toMatchObject({
      id: expect.not.stringMatching(id),
      ranked: true,
      status: 'playing',
    });
  });

  it('gives up the seat in a match when the player walks off', async () => {
    const ann = await player('Ann');
    await button(ann, 'Quick match').click();
    await ann.getByText('Looking for 1 more player').waitFor();
    await Promise.all([ann.waitForResponse('**/leave'), ann.getByRole('link', { name: 'Settings' }).click()]);
    expect((await as(ann, 'GET /v1/games')).items).toEqual([]);
  });

  it('joins an open game with a turn clock, asks before leaving, and tells who has left', async () => {
    const ann = await player('Ann');
    await ann.getByRole('combobox', { name: 'Turn clock' }).selectOption('5 minutes');
    await ann.getByRole('checkbox', { name: 'Open' }).check();
    await button(ann, 'Invite a friend').click();
    await ann.getByText('Waiting for 1 more player').waitFor();

    const bob = await player('Bob');
    await bob.setViewportSize({ width: 320, height: 568 });
    await button(bob, 'Join the game of Ann').waitFor();
    expect(await bob.evaluate('document.documentElement.scrollWidth')).toBe(320);
    await button(bob, 'Join the game of Ann').press('Enter');
    await bob
      .getByRole('timer')
      .getByText(/^4:\d\d$/)
      .waitFor();
    await button(bob, 'Leave').click();
    await button(bob, 'Cancel').click();
    expect((await gameOn(bob)).status).toBe('playing');
    await button(bob, 'Leave').click();
    await bob.getByRole('dialog').getByRole('button', { name: 'Leave' }).click();
    await heading(ann, 'You won!').waitFor();
    await ann.getByText('Bob left').waitFor();
  });

  it('fills up with bots, and says why an invite no longer works', async () => {
    const ann = await player('Ann');
    await button(ann, 'Invite a friend').click();
    const invite = await ann.getByLabel('Invite link').inputValue();
    await button(ann, 'Fill up with bots').press('Enter');
    await seats(ann).getByText('Bot 2').waitFor();

    // Not one of the site's pages, for which a refused request is a fault.
    const late = await ann.context().browser()!.newPage();
    await late.goto(invite);
    await button(late, 'Join').click();
    await late.getByRole('alert').getByText('This game is full').waitFor();
    await late.goto(invite.slice(0, -3));
    await late.getByText('This game is full').waitFor({ state: 'detached' });
    await button(late, 'Join').click();
    await late.getByRole('alert').getByText('This invite does not work').waitFor();
  });

  it('does not pretend to pause a shared real-time game', async () => {
    const ann = await player('Ann', 'turf');
    await button(ann, 'Play against bots').click();
    await heading(ann, 'Get ready').waitFor();
    await heading(ann, 'Get ready').waitFor({ state: 'detached' });
    expect(await ann.getByRole('button', { name: /Pause|Resume|Autopilot/ }).count()).toBe(0);
    await ann.keyboard.press('p');
    await ann.getByText('cannot be paused').waitFor();
    await button(ann, 'Help').click();
    await ann.getByText('The game goes on while this is open').waitFor();
    expect((await gameOn(ann)).status).toBe('playing');
  });
});
