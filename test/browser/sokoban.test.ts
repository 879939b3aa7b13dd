import { describe, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { useSite } from './support.js';

const YARD = ['#######', '#     #', '#@ $ .#', '#     #', '#######'];
const FILE = ['; <b>Yard</b>', ...YARD, '', '; No goal', '#####', '#@$ #', '#####', ''].join('\n');

const site = useSite();

async function importFile(page: Page): Promise<void> {
  await page.goto('/#/new/sokoban');
  await page.getByText('0 of 41 solved').waitFor();
  const file = { name: 'yard.sok', mimeType: 'text/plain', buffer: Buffer.from(FILE) };
  await page.locator('.sokoban-lobby input[type=file]').setInputFiles(file);
  await page.getByText('0 of 1 solved').waitFor();
}

async function enterYard(page: Page): Promise<void> {
  await page.getByRole('button', { name: /^Play .*<b>Yard<\/b>/ }).click();
  await page.locator('.sokoban-playable').waitFor();
  await page.evaluate(
    'new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)))',
  );
}

/** The yard is small enough to be drawn in the middle with squares of the largest size. */
async function clickSquare(page: Page, x: number, y: number): Promise<void> {
  const squarePx = 84;
  const canvas = page.locator('.sokoban-playable');
  const { width = 0, height = 0 } = (await canvas.boundingBox()) ?? {};
  await canvas.click({ position: { x: width / 2 + (x - 3) * squarePx, y: height / 2 + (y - 2) * squarePx } });
}

function counts(page: Page, moves: number, pushes: number): Promise<void> {
  return page
    .locator('.sokoban-panel', { hasText: new RegExp(`Moves ${moves}Pushes ${pushes}\\b`) })
    .waitFor();
}

describe('the Sokoban cabinet', () => {
  it('imports a file, plays it by mouse, and shows the progress', async () => {
    const { page } = site;
    await importFile(page);
    await page.getByText('1 level could not be imported').waitFor();
    await enterYard(page);

    await clickSquare(page, 3, 3);
    await counts(page, 3, 0);
    await page.keyboard.press('ArrowUp');
    await page.getByText('A box is stuck').waitFor();
    await page.getByRole('button', { name: 'Take back the push' }).click();
    await page.getByText('A box is stuck').waitFor({ state: 'detached' });
    await page.getByRole('button', { name: 'Undo' }).click();
    await counts(page, 0, 0);

    await page.getByRole('button', { name: 'Hint' }).click();
    await page.getByText('Push the marked box right.').waitFor();
    await clickSquare(page, 3, 2);
    await clickSquare(page, 5, 2);
    await page.getByText('Solved in 3 moves, 2 pushes.').waitFor();

    await page.getByRole('button', { name: 'Next level' }).click();
    await page.getByText('1 of 1 solved').waitFor();
    expect(await page.locator('.sokoban-levels').innerText()).toContain('✓ 3 moves, 2 pushes');
  });

  it('plays ahead of a slow server, and sends what piled up together and in order', async () => {
    const { page } = site;
    await importFile(page);
    await enterYard(page);
    const sent: unknown[] = [];
    let answer = (): void => undefined;
    const held = new Promise<void>((resolve) => (answer = resolve));
    await page.route(/\/(moves|undo)$/, async (route) => {
      sent.push(route.request().postDataJSON());
      await held;
      await route.continue();
    });

    for (const key of 'wdddzzs') await page.keyboard.press(key);
    await counts(page, 3, 0);
    const caughtUp = page.waitForResponse((response) => response.request().postData() === '{"lurd":"d"}');
    answer();
    await caughtUp;
    expect(sent).toEqual([{ lurd: 'u' }, { lurd: 'rrr' }, { count: 2 }, { lurd: 'd' }]);

    await page.goto('/#/new/sokoban');
    await page.getByRole('button', { name: 'Continue at move 3' }).click();
    await counts(page, 3, 0);
    await page.keyboard.press('z');
    await counts(page, 2, 0);
  });
});
