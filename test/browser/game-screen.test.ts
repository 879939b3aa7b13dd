import { describe, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { useServerProcess } from '../support/server-process.js';
import { keptToken, rest, useSite } from './support.js';

/** Its only ball hardly moves, and no gift appears. */
const CALM = { seed: 1, stages: [{ raffles: 0, enemies: [{ kind: 'ball', period: 60 }] }] };

const site = useSite();

const heading = (name: string, page: Page = site.page) => page.getByRole('heading', { name, exact: true });
const button = (name: string) => site.page.getByRole('button', { name, exact: true });
const press = (key: string) => site.page.keyboard.press(key);
const onServer = async () =>
  rest(site, `GET /v1/games/${site.page.url().split('/').at(-1)}`, await keptToken(site));

async function open(kind: string, input: object = {}) {
  await site.page.goto('/#/settings');
  await heading('Settings').waitFor();
  const { id } = await rest(site, `POST /v1/${kind}/games`, await keptToken(site), input);
  await site.page.goto(`/#/game/${id}`);
  await heading('Ready?').waitFor();
}

async function openPaused() {
  await open('xonix', CALM);
  await button('Start').click();
  await button('Pause').click();
  await heading('Paused').waitFor();
}

describe('the game screen', () => {
  it('asks before it makes a game public', async () => {
    await open('pacman');
    await button('Share').click();
    await button('Cancel').click();
    expect((await onServer()).visibility).toBe('private');
    await button('Share').click();
    await button('Make public').click();
    await site.page.getByLabel('Link to watch').waitFor();
    expect((await onServer()).visibility).toBe('public');
  });

  it('leaves keys to the game after a click, and to a button that the keyboard has reached', async () => {
    await open('xonix', CALM);
    await button('Help').click();
    await button('Close').click();
    await press('ArrowRight');
    await button('Pause').waitFor();
    await press('Space');
    await press('Enter');
    expect(await site.page.getByRole('dialog').count()).toBe(0);
    while ((await onServer()).state.player.direction !== 'none') await site.page.waitForTimeout(50);

    await site.page.getByRole('heading', { level: 1 }).focus();
    await press('Tab');
    await press('Space');
    await heading('Paused').waitFor();
    expect(await site.page.locator(':focus').innerText()).toBe('Resume');
  });

  it.each(['Enter', 'Escape'])('gives the game a key that comes just as %s closes a dialog', async (key) => {
    await open('xonix', CALM);
    await button('Help').click();
    await button('Close').focus();

    await Promise.all([press(key), press('ArrowRight')]);

    await button('Pause').waitFor();
    while ((await onServer()).state.player.direction === 'none') await site.page.waitForTimeout(50);
    expect((await onServer()).state.player.direction).toBe('right');
  });

  it('leaves Space to the game after a click on a checkbox’s label too', async () => {
    await open('pacman');
    await site.page.locator('.side label').click();
    await press('Space');
    expect(await site.page.locator('.side').getByRole('checkbox').isChecked()).toBe(true);
  });

  it('shows the whole board in a pause', async () => {
    await openPaused();
    for (const viewport of [
      { width: 1280, height: 800 },
      { width: 320, height: 568 },
    ]) {
      await site.page.setViewportSize(viewport);
      const words = (await site.page.getByRole('status').filter({ hasText: 'Paused' }).boundingBox())!;
      const board = (await site.page.locator('canvas.fill').boundingBox())!;
      expect(words.y + words.height).toBeLessThanOrEqual(board.y);
    }
  });

  it('counts down before play goes on, unless it is paused again', async () => {
    await site.page.clock.install();
    await openPaused();
    await site.page.clock.pauseAt(Date.now() + 1000);
    await press('p');
    await heading('3').waitFor();
    await press('p');
    await site.page.clock.runFor(2000);
    await heading('Paused').waitFor();

    await button('Resume').dispatchEvent('click');
    await site.page.clock.runFor(1300);
    await heading('1').waitFor();
    expect((await onServer()).status).toBe('paused');
    await site.page.clock.resume();
    await heading('1').waitFor({ state: 'detached' });
    expect((await onServer()).status).toBe('playing');
  });

  it('speaks of keys only on a device that has them', async () => {
    await openPaused();
    expect(await site.page.locator('.banner').innerText()).toContain('Press P');
    const device = await site.page.context().newCDPSession(site.page);
    await device.send('Emulation.setTouchEmulationEnabled', { enabled: true });
    await site.page.reload();
    await site.page.getByText('Tap Resume, or make a move.').waitFor();
    await open('pacman');
    await site.page.getByText('Swipe to start.').waitFor();
  });
});

describe('the game screen, when its server is killed', () => {
  const environment = { PORT: '0' };
  const server = useServerProcess(environment);

  it('says how much play was lost', async () => {
    environment.PORT = new URL(server.url).port;
    const player = await server.guest();
    const { id } = await player.post('/v1/xonix/games', CALM);
    const page = await site.page.context().browser()!.newPage();
    await page.addInitScript(`localStorage.setItem('gridcade:token', '${player.token}')`);
    await page.goto(`${server.url}/#/game/${id}`);
    await page.getByRole('button', { name: 'Start' }).click();
    await heading('Ready?', page).waitFor({ state: 'detached' });
    await page.waitForTimeout(1500);

    await server.stop('SIGKILL');
    await heading('Connection lost', page).waitFor();
    expect(await page.locator('.banner').innerText()).not.toContain('saved');
    await server.start();
    await heading('The server restarted', page).waitFor();
    expect(await page.locator('.banner p').innerText()).toMatch(
      /^The last [0-4]\.\d seconds of play were lost\.$/,
    );

    await page.reload();
    await page.getByText('Up to 2 seconds of play may have been lost.').waitFor();
  });
});

it('says that a game was paused for using too much of a busy server', async () => {
  await openPaused();
  await site.page.route('**/v1/games/*', async (route) => {
    const game = await (await route.fetch()).json();
    await route.fulfill({ json: { ...game, pauseReason: 'overload' } });
  });

  await site.page.reload();

  await heading('The server is busy').waitFor();
  expect(await site.page.locator('.banner p').innerText()).toContain('more than its share');
});
