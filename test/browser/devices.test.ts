import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { keptToken, rest, useSite } from './support.js';

const site = useSite({ environment: { RATE_LIMIT: 'off' } });

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const tokenIn = (page: Page) => keptToken({ page } as any);

async function enterCode(page: Page, code: string) {
  await page.getByLabel('Code from your other device').fill(code);
  await page.keyboard.press('Enter');
}

async function codeOfGuestWithGame(name: string) {
  const { page } = site;
  await page.goto('/#/settings');
  await press(page, 'Get a code');
  const code = await page.getByLabel('Your code').filter({ hasText: '-' }).innerText();
  await rest(site, 'POST /v1/sokoban/games', await tokenIn(page), { name });
  return code;
}

test('a guest carries on in another browser, and the first goes on working', async () => {
  const code = await codeOfGuestWithGame('<i>Mine</i>');
  const phone = await site.visitAsStranger('/#/settings');

  await enterCode(phone, code.toLowerCase());

  await phone.getByText('<i>Mine</i>').waitFor();
  await phone.reload();
  await phone.getByText('<i>Mine</i>').waitFor();
  const [first, second] = await Promise.all([site.page, phone].map(tokenIn));
  expect(second).not.toBe(first);
  expect(await rest(site, 'GET /v1/players/me', second)).toEqual(
    await rest(site, 'GET /v1/players/me', first),
  );
});

test.each([
  ['the arcade', '/#/saved'],
  ['the playground', '/playground'],
])(
  'a guest whose storage the browser has cleared comes back in %s, with their newest token',
  async (_page, path) => {
    const { page } = site;
    await codeOfGuestWithGame('Still mine');
    await press(page, 'Sign out others');
    await Promise.all([page.waitForResponse('**/guest/cookie'), press(page, 'Sign them out')]);
    await page.evaluate('localStorage.clear()');

    await page.goto('about:blank');
    await Promise.all([page.waitForResponse((it) => it.request().method() === 'PUT'), page.goto(path)]);
    await page.goto('/#/saved');

    await page.getByText('Still mine').waitFor();
    expect(await page.context().cookies()).toMatchObject([
      { path: '/guest', httpOnly: true, sameSite: 'Strict' },
    ]);
  },
);

test('a browser asks before it gives up a guest that has only a record, and a no keeps the guest and the code', async () => {
  const code = await codeOfGuestWithGame('From the desk');
  const phone = await site.visitAsStranger('/#/settings');
  await phone.getByLabel('Your name').waitFor();
  const token = await tokenIn(phone);
  const { id } = await rest(site, 'POST /v1/xonix/daily', token);
  await rest(site, `DELETE /v1/games/${id}`, token);

  await enterCode(phone, code);
  await press(phone, 'Cancel');
  expect(await tokenIn(phone)).toBe(token);

  await enterCode(phone, code);
  await press(phone, 'Give up this player');
  await phone.getByText('From the desk').waitFor();
});

test('a player signs other devices out, downloads their data and deletes it', async () => {
  const { page } = site;
  const { player, token } = await rest(site, 'POST /v1/players/transfers', undefined, {
    code: await codeOfGuestWithGame('Mine'),
  });

  await press(page, 'Sign out others');
  await press(page, 'Sign them out');
  await page.getByText('Your other devices are signed out.').waitFor();
  await expect(rest(site, 'GET /v1/players/me', token)).rejects.toThrow('UNAUTHENTICATED');

  await page.reload();
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download my data')]);
  const data = JSON.parse(await readFile(await download.path(), 'utf8'));
  expect(data).toMatchObject({ player, games: [{ game: { name: 'Mine' } }] });

  const last = await tokenIn(page);
  await press(page, 'Delete my player');
  await press(page, 'Cancel');
  expect(await rest(site, 'GET /v1/players/me', last)).toEqual(player);
  await press(page, 'Delete my player');
  await Promise.all([page.waitForEvent('load'), press(page, 'Delete for good')]);
  expect(await page.getByLabel('Your name').inputValue()).not.toBe(player.name);
  await expect(rest(site, 'GET /v1/players/me', last)).rejects.toThrow('UNAUTHENTICATED');
  expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain(last);
});

test('settings that are changed in two tabs both hold', async () => {
  const { page } = site;
  await page.goto('/#/settings');
  const opening = page.waitForEvent('popup');
  await page.evaluate('void open(location.href)');
  const tab = await opening;
  await tab.getByLabel('Sound effects').waitFor();

  await page.getByLabel('Music').uncheck();
  await tab.getByLabel('Sound effects').uncheck();

  await tab.getByRole('checkbox', { name: 'Music', checked: false }).waitFor();
  await page.reload();
  expect([
    await page.getByLabel('Music').isChecked(),
    await page.getByLabel('Sound effects').isChecked(),
  ]).toEqual([false, false]);
});
