import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import type { Browser, Page } from 'playwright-core';
import { useServerProcess } from '../support/server-process.js';
import { launchBrowser } from './support.js';

const server = useServerProcess({ GAMES: 'examples/games/connect-four.ts' });
let vite: ChildProcess;
let browser: Browser;

beforeAll(async () => {
  browser = await launchBrowser();
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  if (vite?.kill()) await once(vite, 'exit');
});
afterAll(() => browser?.close());

/** Runs the example's own command, and answers where it serves. */
async function serveExample(folder: string) {
  vite = spawn('node_modules/.bin/vite', [folder, '--host', '127.0.0.1', '--port', '0'], {
    env: { PATH: process.env.PATH, NO_COLOR: '1', VITE_GRIDCADE_URL: server.url },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  for await (const line of createInterface(vite.stdout!)) {
    const [url] = /http:\S+/.exec(line) ?? [];
    if (url) return url;
  }
  throw new Error('Vite did not start');
}

async function visit(url: string, faults: string[]) {
  const page = await browser.newPage();
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  await page.goto(url);
  return page;
}

test('the example frontend plays Pac-Man from another origin', async () => {
  const faults: string[] = [];
  const page = await visit(await serveExample('examples/frontend'), faults);
  await page.getByText('Score 0, lives 3, paused').waitFor();
  await page.keyboard.press('ArrowRight');
  await page.getByText(/Score [1-9]\d*, lives 3, playing/).waitFor();

  const token = await page.evaluate<string>(`localStorage.getItem('gridcade.token ${server.url}')`);
  const { items } = await server.withToken(token).get('/v1/games');
  const corner = await page.evaluate(
    `[...document.querySelector('canvas').getContext('2d').getImageData(4, 28, 1, 1).data]`,
  );
  expect(new URL(page.url()).origin).not.toBe(server.url);
  expect(items).toMatchObject([{ kind: 'pacman', state: { pacman: { heldDirection: 'right' } } }]);
  expect(corner).toEqual([0, 0, 128, 255]);
  expect(faults).toEqual([]);
});

async function drop(page: Page, column: number) {
  await page.getByText('Your turn.').waitFor();
  await page.getByRole('button', { name: `Column ${column}` }).click();
}

test('the React example plays Connect Four against a bot, and then a friend', async () => {
  const faults: string[] = [];
  const ann = await visit(await serveExample('examples/react'), faults);
  await ann.getByRole('button', { name: 'Play a bot' }).click();
  await drop(ann, 4);
  await ann.locator('[data-disc=O]').waitFor();

  await ann.getByRole('button', { name: 'Play a friend' }).click();
  await ann.getByText('Send the address of this page').waitFor();
  const bob = await visit(ann.url(), faults);
  for (let round = 0; round < 3; round++) {
    await drop(ann, 1);
    await drop(bob, 2);
  }
  await ann.reload();
  await drop(ann, 1);

  await ann.getByText('You won.').waitFor();
  await bob.getByText('You lost.').waitFor();
  expect(await bob.locator('[data-disc=X]').count()).toBe(4);
  expect(faults).toEqual([]);
});
