import { expect, test } from '@jest/globals';
import { runner } from '../fixtures/drawings/runner.js';
import { keptToken, rest, useSite } from './support.js';

const site = useSite({
  games: [runner],
  drawings: { runner: 'test/fixtures/drawings/runner.drawing.ts' },
  environment: { BUILT_IN_GAMES: 'off' },
});

test('a drawing that brings its rules is synced, and plays with its own keys and stick', async () => {
  const { page } = site;
  const sent: string[] = [];
  page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(String(payload))));
  await page.goto('/#/settings');
  await page.getByRole('heading', { name: 'Settings' }).waitFor();
  const { id } = await rest(site, 'POST /v1/runner/games', await keptToken(site), {});
  await page.goto(`/#/game/${id}`);
  await page.getByRole('heading', { name: 'Ready?' }).waitFor();
  const track = page.getByTitle('Track');
  await track.getByText('Speed 0').waitFor();

  await page.keyboard.down('ArrowRight');
  await track.getByText('Speed 1').waitFor();
  await page.keyboard.up('ArrowRight');
  await track.getByText('Speed 0').waitFor();

  const { x, y, height } = (await track.boundingBox())!;
  await page.mouse.move(x + 1, y + height / 2);
  await page.mouse.down();
  await track.getByText('Speed -1').waitFor();
  await page.mouse.up();
  await track.getByText('Speed 0').waitFor();

  expect(await track.evaluate((it: any) => it.ownerDocument.defaultView.getComputedStyle(it).color)).toBe(
    'rgb(1, 2, 3)',
  );
  expect(await page.getByText('Fill in a move').count()).toBe(0);
  expect(sent.join()).toContain('gameInputs');
  expect(sent.join()).not.toContain('runnerTicks');
});
