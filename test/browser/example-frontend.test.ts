import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Browser } from 'playwright-core';
import { useServerProcess } from '../support/server-process.js';
import { launchBrowser } from './support.js';

const server = useServerProcess();
let vite: ChildProcess;
let browser: Browser;

beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(async () => {
  await browser?.close();
  if (vite?.kill()) await once(vite, 'exit');
});

/** Runs the example's own command, and answers where it serves. */
async function serveExample() {
  vite = spawn('node_modules/.bin/vite', ['examples/frontend', '--host', '127.0.0.1', '--port', '0'], {
    env: { PATH: process.env.PATH, NO_COLOR: '1', VITE_GRIDCADE_URL: server.url },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  for await (const line of createInterface(vite.stdout!)) {
    const [url] = /http:\S+/.exec(line) ?? [];
    if (url) return url;
  }
  throw new Error('Vite did not start');
}

test('the example frontend plays Pac-Man from another origin', async () => {
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));

  await page.goto(await serveExample());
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
