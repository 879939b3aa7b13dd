import { expect, test } from '@jest/globals';
import { bids } from '../e2e/seats/support.js';
import { ADMIN_TOKEN } from '../support/admin.js';
import { keptToken, rest, useSite } from './support.js';

const site = useSite({ games: [bids], environment: { ADMIN_TOKEN }, refusals: [400, 403, 404] });

const press = (name: string) => site.page.getByRole('button', { name, exact: true }).click();
const notice = (text: string) => site.page.locator('#notices').getByText(text, { exact: true }).waitFor();

test('a refusal is told in a player’s words, and a banned player can still download their data', async () => {
  const { page } = site;
  await page.goto('/#/settings');
  await page.getByLabel('Your name').fill('a'.repeat(201));
  await press('Save');
  await notice('Name can have at most 200 characters.');

  await page.getByLabel('Code from your other device').fill('AAAAA-AAAAA');
  await press('Carry on');
  await notice('This code is wrong, used or too old. Get a new one on your other device.');

  const { id } = await rest(site, 'GET /v1/players/me', await keptToken(site));
  await rest(site, `PATCH /v1/admin/players/${id}`, ADMIN_TOKEN, { banned: true });
  await page.reload();
  expect(await page.getByRole('alert').textContent()).toBe('You are banned from this arcade.');
  await Promise.all([page.waitForEvent('download'), press('Download my data')]);
});

test('a move that the API refuses names its field', async () => {
  const { page } = site;
  await page.goto('/#/settings');
  await page.getByLabel('Your name').waitFor();
  const { id, invite } = await rest(site, 'POST /v1/bids/games', await keptToken(site), { seats: 2 });
  await rest(site, `POST /v1/games/${id}/join`, (await rest(site, 'POST /v1/players')).token, { invite });
  await page.goto(`/#/game/${id}`);
  await page.getByLabel('Bid', { exact: true }).fill('99999999999');
  await press('Move');
  await notice('Bid can be at most 2147483647.');
});

test('a Wi-Fi login page counts as no connection, and the arcade opens once it is gone', async () => {
  const { page } = site;
  await page.route('**/v1/kinds', (route) => route.fulfill({ contentType: 'text/html', body: 'Log in' }), {
    times: 1,
  });
  await page.goto('/#/settings');
  await page.getByRole('heading', { name: 'Settings' }).waitFor();
});

test('with storage blocked, the arcade says so and can be played', async () => {
  const { page } = site;
  await page.addInitScript(`for (const name of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, { get() { throw new DOMException('Denied', 'SecurityError'); } });`);
  await page.goto('/#/settings');
  await page.locator('#notices').getByText('This browser stores nothing').waitFor();
  await page.getByLabel('Music').uncheck();
  await page.goto('/#/new/sokoban');
  await page
    .getByRole('button', { name: /^Play / })
    .first()
    .click();
  await page.locator('.stage canvas').waitFor();
  await page.getByRole('link', { name: 'Saved' }).click();
  await page.getByRole('button', { name: 'Rename' }).waitFor();
});
