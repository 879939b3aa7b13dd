import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import type { Browser, Page } from 'playwright-core';
import { COUNTING, COUNTING_FILES, countingWith, EDITED_LINE } from '../support/counting-game.js';
import { useProject } from '../support/project.js';
import { spawnDev } from '../support/server-process.js';
import { launchBrowser, watchForFaults } from './support.js';

const project = useProject();
const faults: string[] = [];
let dev: ReturnType<typeof spawnDev>;
let browser: Browser;
let page: Page;

const example = (name: string) => readFileSync(`examples/games/${name}`);
const TANKS_DRAWING = `import type { Draw } from 'gridcade/client';
import type tanks from './tanks.js';
export { default as rules } from './tanks.js';
export const buttons = false;
const draw: Draw<typeof tanks> = (element, { hold, keys }) => {
  keys((held) => hold({ drive: held.has('KeyW') ? 1 : 0 }));
  return {
    show({ state, mySeat }) {
      // EDIT
      element.textContent = state.tanks[mySeat ?? 0].x === (mySeat === 1 ? 90 : 10) ? 'At the start' : 'Under way';
    },
  };
};
export default draw;`;

beforeAll(async () => {
  await project.write({
    ...COUNTING_FILES,
    'werewolf.ts': example('werewolf.ts'),
    'tanks.ts': example('tanks.ts'),
    'tanks.drawing.ts': TANKS_DRAWING,
  });
  dev = spawnDev(project.folder, ['counting.ts', 'werewolf.ts', 'tanks.ts']);
  browser = await launchBrowser();
  const url = (await dev.url)!;
  page = await browser.newPage({
    viewport: { width: 1500, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(30_000);
  await watchForFaults(page, [new URL(url).host], faults);
  await page.goto(`${url}/dev`);
});
afterEach(() => expect(faults.splice(0)).toEqual([]));
afterAll(async () => {
  await browser?.close();
  await dev?.stop('SIGTERM');
});

const region = (name: string) => page.getByRole('region', { name, exact: true });
const press = (name: string | RegExp, within: Pick<Page, 'getByRole'> = page) =>
  within.getByRole('button', { name }).first().click();
const totalIs = (total: number) => region('Whole state').getByText(`"total": ${total},`).waitFor();

async function start(kind: string, shows: string) {
  const earlier = await region('Player 0').elementHandle();
  await page.getByLabel('Game', { exact: true }).selectOption(kind);
  await earlier!.waitForElementState('hidden');
  await region('Whole state').getByText(shows).waitFor();
}

async function add(...amounts: number[]) {
  await start('counting', '"total": 0');
  for (const [turn, amount] of amounts.entries()) {
    await region(`Player ${turn % 2}`)
      .getByText('to move')
      .waitFor();
    await press(`Add ${amount}`, region(`Player ${turn % 2}`));
  }
}

test('shows each seat only its own secret, beside the whole state', async () => {
  await start('counting', 'pear');
  const shown = await Promise.all(
    ['Player 0', 'Player 1', 'Spectator'].map((name) => region(name).innerText()),
  );
  expect(shown.map((text) => text.match(/apple|pear|nothing/g))).toEqual([['apple'], ['pear'], ['nothing']]);
});

test('steps back, plays on from there, hands a seat to a bot, and makes one leave', async () => {
  await add(1, 2, 3);
  await totalIs(6);
  await press(/Player 0: .*1/, region('Log'));
  await totalIs(1);
  await page.getByText('1 of 3').waitFor();
  await press('Add 3', region('Player 1'));
  await page.getByText('2 of 2').waitFor();
  await totalIs(4);

  await region('Player 0').getByLabel('Bot').check();
  await page.getByText('3 of 3').waitFor();
  await press('Leave', region('Player 1'));
  await region('Player 0').getByText('won', { exact: true }).first().waitFor();
});

test('shows an edit in the same position, and keeps the last good rules through a mistake', async () => {
  await add(1, 2, 3);
  await project.write({ 'rules/factor.js': 'export const FACTOR = 2;' });
  await totalIs(12);

  await project.write({ 'counting.ts': countingWith("if (add === 2) refuse('No twos.');") });
  await page.getByText(/now refuse .*Player 1.* No twos\./).waitFor();
  await totalIs(2);
  await project.write({ 'counting.ts': COUNTING });
  await totalIs(12);

  for (const [line, cause] of [
    ['const = 1;', 'Expected identifier'],
    ["throw new Error('Oh <b>no</b>');", 'Oh <b>no</b>'],
  ]) {
    await project.write({ 'counting.ts': countingWith(line) });
    expect(await page.getByRole('alert').filter({ hasText: cause }).textContent()).toContain(
      `counting.ts:${EDITED_LINE}:`,
    );
  }
  await press('Add 1', region('Player 1'));
  await totalIs(14);

  await project.write({
    ...COUNTING_FILES,
    'counting.ts': countingWith('state.total += 0 * Math.random();'),
  });
  await page.getByRole('alert').waitFor({ state: 'hidden' });
  await page.getByText('Check failed').waitFor();
  await page.getByText(/Math\.random/).waitFor();
  await project.write({ 'counting.ts': COUNTING });
  await page.getByText('Check is running').waitFor();
}, 120_000);

test('fires the timer, and copies the game so far as a test that passes', async () => {
  await start('werewolf', '"night"');
  await press(/Fire the timer \(night/);
  await press(/Fire the timer \(talk/);
  await region('Whole state').getByText('"vote"').waitFor();
  await press('Copy as a test');
  await page.getByText('The test is copied').waitFor();

  const copied = (await page.evaluate('navigator.clipboard.readText()')) as string;
  expect(copied.match(/game\.fireTimer/g)).toHaveLength(2);
  await project.write({ 'copied.test.ts': copied });
  const jiti = `${process.cwd()}/node_modules/.bin/jiti`;
  const { stdout } = await promisify(execFile)(jiti, ['copied.test.ts'], { cwd: project.folder });
  expect(stdout).toMatch(/pass 1\n.*fail 0/);
});

test('gives the keys to the seat that has the focus, also over a slow link', async () => {
  await start('tanks', 'ticksLeft');
  await page.getByLabel('Latency').selectOption('200');
  await region('Player 1').getByText('At the start').click();
  await page.keyboard.down('w');
  await region('Player 1').getByText('Under way').waitFor();
  await page.keyboard.up('w');

  expect(await region('Player 0').innerText()).not.toContain('Fill in a move');
  expect(await region('Player 0').getByText('At the start').count()).toBe(1);
});

test('names the file and line at which a drawing throws', async () => {
  await start('tanks', 'ticksLeft');
  await project.write({
    'tanks.drawing.ts': TANKS_DRAWING.replace('// EDIT', "throw new Error('Smudged');"),
  });
  const fault = page.getByRole('alert').filter({ hasText: 'The drawing failed. Smudged' });
  expect(await fault.textContent()).toContain('tanks.drawing.ts:9:');
});
