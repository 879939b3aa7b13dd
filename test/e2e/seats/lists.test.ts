import { expect, test } from '@jest/globals';
import { useServer } from '../../support/test-server.js';
import { act, bids, guests, race, seated } from './support.js';

const server = useServer({}, [race, bids]);

test('the waiting matches of a kind are listed without names, and their options join them', async () => {
  const [ann, bob, cat, dan] = await guests(server, 4);
  const waiting = async () => (await dan.get('/v1/race/matches')).items;
  expect(await waiting()).toEqual([]);
  await ann.create('race', { seats: 2, open: true });
  await ann.post('/v1/bids/matches', {});
  await ann.post('/v1/race/matches', { ranked: true });
  for (const player of [bob, cat])
    await player.post('/v1/race/matches', { seats: 3, target: 9, turnSeconds: 15 });

  const ranked = { seats: 2, players: 1, ranked: true, turnSeconds: 60, setup: { target: 6 } };
  const listed = await waiting();
  expect(listed).toEqual([
    { seats: 3, players: 2, ranked: false, turnSeconds: 15, setup: { target: 9 } },
    ranked,
  ]);

  const [{ seats, turnSeconds, setup }] = listed;
  expect(await dan.post('/v1/race/matches', { seats, turnSeconds, ...setup })).toMatchObject({
    status: 'playing',
  });
  expect(await waiting()).toEqual([ranked]);

  for (let target = 10; target <= 20; target++) await bob.post('/v1/race/matches', { target });
  expect(await waiting()).toHaveLength(10);
});

test('a player’s shared games are those of several seats that are not over', async () => {
  const [ann, bob] = await guests(server, 2);
  await ann.create('race', { seats: 1 });
  await bob.create('race', { seats: 2, open: true });
  await act(bob, await seated([ann, bob], 'race'), 'leave');
  const hosted = await ann.create('race', { seats: 2 });
  const joined = await seated([bob, ann], 'race');

  expect((await ann.get('/v1/games/shared')).items).toMatchObject([
    { id: joined.id, status: 'playing', mySeat: 1, toMove: [0] },
    { id: hosted.id, status: 'waiting' },
  ]);
});
