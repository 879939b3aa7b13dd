import { setTimeout as pause } from 'node:timers/promises';
import { beforeEach, expect, test } from '@jest/globals';
import { ADMIN_TOKEN, adminOf } from '../../support/admin.js';
import { useStudio } from '../../support/studio-sign-in.js';
import { useServer } from '../../support/test-server.js';
import { useReceiver } from '../../support/webhook-receiver.js';
import { exportOf, link } from '../accounts/support.js';
import { DAILY, DAY, dice, finishDaily, meOf, namesOn } from './support.js';

const studio = useStudio({ ADMIN_TOKEN });
const receiver = useReceiver(studio.environment);
const server = useServer(studio.environment, [dice]);
const admin = adminOf(server);
const nextDay = () => server.timers.stall(DAY);

beforeEach(nextDay);

test('the webhook and the export name the day', async () => {
  const ann = await server.guest();
  const game = await finishDaily(ann);

  while (receiver.about(game).length === 0) await Promise.all([server.passMs(25), pause(2)]);

  expect(receiver.about(game)[0].event.data).toMatchObject({
    origin: 'daily',
    daily: game.daily,
    ranked: true,
  });
  expect((await exportOf(ann)).dailyAttempts).toEqual([
    { kind: 'lucky-dice', date: game.daily, gameId: game.id, streak: 1 },
  ]);
});

test('linking joins two streaks into one', async () => {
  const [account, guest] = [await studio.account(server), await server.guest()];
  for (const player of [guest, guest, account, guest]) {
    nextDay();
    await finishDaily(player);
  }

  await link(account, guest);

  expect(await meOf(account)).toMatchObject({ rank: 1, streak: 4, bestStreak: 4 });
});

test.each(['before', 'after'])(
  'a guest’s game that ends %s the link does not replace the account’s attempt',
  async (when) => {
    const [account, guest] = [await studio.account(server), await server.guest()];
    const own = await finishDaily(account, 1);
    const second = await guest.post(DAILY);
    await guest.move(second, { dice: 3 });

    if (when === 'before') await guest.move(second, { dice: 0 });
    await link(account, guest);
    if (when === 'after') await account.move(second, { dice: 0 });

    expect(await account.get(DAILY)).toMatchObject({
      players: 1,
      items: [{ gameId: own.id, score: own.state.total }],
      me: { gameId: own.id, streak: 1 },
    });
  },
);

test('an account goes on with its guest’s attempt, and gets no other', async () => {
  const [account, guest] = [await studio.account(server), await server.guest()];
  const begun = await guest.post(DAILY);

  await link(account, guest);

  expect((await finishDaily(account)).id).toBe(begun.id);
  expect(await meOf(account)).toEqual({
    gameId: begun.id,
    attempted: true,
    rank: 1,
    streak: 1,
    bestStreak: 1,
  });
});

test('a ban takes a player off the board until it is lifted, and a struck result is gone', async () => {
  const [ann, bob] = [await server.guest('Ann'), await server.guest('Bob')];
  const [best] = [await finishDaily(ann, 5), await finishDaily(bob, 1)];
  const ban = (banned: boolean) => admin.patch(`/v1/admin/players/${ann.player!.id}`, { banned });

  await ban(true);
  expect(await bob.get(DAILY)).toMatchObject({ players: 1, me: { rank: 1 } });
  await ban(false);
  expect(await namesOn(bob)).toEqual(['Ann', 'Bob']);

  await admin.delete(`/v1/admin/games/${best.id}/result`);
  expect(await namesOn(bob)).toEqual(['Bob']);
  expect((await ann.post(DAILY)).id).toBe(best.id);
});
