import { beforeEach, describe, expect, test } from '@jest/globals';
import word from '../../../examples/games/word-of-the-day.js';
import { generateLevel } from '../../../src/domain/games/sokoban/generator/generate.js';
import { recorded, signedIn } from '../../support/live-games.js';
import { outcomeOf } from '../../support/refusal.js';
import { variant } from '../../support/studio-games.js';
import { useServer } from '../../support/test-server.js';
import { exportOf } from '../accounts/support.js';
import { APIS, call } from '../either-api.js';
import { DAILY, DAY, dice, finishDaily, meOf } from './support.js';

const server = useServer({}, [dice, variant(word, { start: () => ({ word: 'robin', guesses: [] }) })]);
const today = () => new Date(server.timers.now()).toISOString().slice(0, 10);
const keyOf = async (kind: string) =>
  (await server.query(`SELECT key FROM daily_challenges WHERE kind = '${kind}' AND date = '${today()}'`))[0]
    .key;

beforeEach(() => server.timers.stall(DAY));

describe.each(APIS)('over %s', (api) => {
  test('the first call makes the game, and the board ranks those who finish', async () => {
    const [ann, bob, cy] = await Promise.all(['Ann', 'Bob', 'Cy'].map((name) => server.guest(name)));
    const game = await call(ann, api, 'playLuckyDiceDaily');
    expect(game).toMatchObject({ daily: today(), ranked: true, visibility: 'private', status: 'playing' });
    expect((await call(ann, api, 'playLuckyDiceDaily')).id).toBe(game.id);

    const [short, long] = [await finishDaily(ann, 1), await finishDaily(bob, 5)];
    await cy.post(DAILY);

    expect(await call(ann, api, 'luckyDiceDaily', { first: 1 })).toMatchObject({
      date: today(),
      endsAt: new Date(Date.parse(today()) + DAY).toISOString(),
      players: 2,
      items: [{ rank: 1, player: { name: 'Bob' }, score: long.state.total, gameId: long.id }],
      nextCursor: expect.any(String),
      me: { gameId: short.id, attempted: true, rank: 2, streak: 1, bestStreak: 1 },
    });
    expect((await call(server.anonymous, api, 'luckyDiceDaily')).me).toBeNull();
    expect(await meOf(cy)).toEqual({
      gameId: expect.any(String),
      attempted: true,
      rank: null,
      streak: 0,
      bestStreak: 0,
    });
    expect((await ann.get('/v1/lucky-dice/leaderboard')).items).toEqual([]);
  });

  test.each(['tomorrow', '2030-02-30', '2030-1-1', '0000-01-01', '9999-12-31'])(
    'the date %s is refused',
    async (date) => {
      expect(await outcomeOf(call(server.anonymous, api, 'luckyDiceDaily', { date }))).toBe('INVALID_INPUT');
    },
  );
});

test('a day on which nobody played has an empty board, and tomorrow has none', async () => {
  const tomorrow = new Date(server.timers.now() + DAY).toISOString().slice(0, 10);

  expect(await server.anonymous.get(`${DAILY}?date=1999-12-31`)).toMatchObject({
    endsAt: '2000-01-01T00:00:00.000Z',
    players: 0,
    items: [],
  });
  await expect(server.anonymous.get(`${DAILY}?date=${tomorrow}`)).rejects.toThrow(`Today is ${today()}`);
});

test('requests at once give one game', async () => {
  const ann = await server.guest();

  const games = await Promise.all(Array.from({ length: 10 }, () => ann.post(DAILY)));

  expect(new Set(games.map(({ id }) => id)).size).toBe(1);
  expect((await ann.get('/v1/games')).items).toHaveLength(1);
});

test('everyone gets the same draws, also after a restart, and others on the next day', async () => {
  const rolls = async () => (await finishDaily(await server.guest(), 15)).state.rolls;
  const first = await rolls();

  await server.restart();
  expect(await rolls()).toEqual(first);
  server.timers.stall(DAY);
  expect(await rolls()).not.toEqual(first);
});

test('deleting the game gives no second attempt', async () => {
  const ann = await server.guest();
  await ann.delete(`/v1/games/${(await finishDaily(ann)).id}`);

  expect(await outcomeOf(ann.post(DAILY))).toBe('GAME_OVER');
  expect(await meOf(ann)).toEqual({ gameId: null, attempted: true, rank: null, streak: 1, bestStreak: 1 });
});

test('a game that has ended shows nothing until its day is over, and is then a public proof', async () => {
  const [ann, bob] = [await server.guest(), await server.guest()];
  const game = await ann.post('/v1/word/daily');
  for (let guess = 0; guess < 6; guess++) await ann.move(game, { guess: `XXXX${'ABCDEF'[guess]} ` });
  const [path, replay] = [`/v1/word/games/${game.id}`, `/v1/games/${game.id}/replay`];
  const looks = (who) =>
    Promise.all(
      [who.get(path), who.get(replay), who.get(`${path}/frames`), who.post(`${path}/forks`)].map(outcomeOf),
    );

  expect(await ann.post('/v1/word/daily')).toMatchObject({ id: game.id, status: 'lost' });
  expect(await looks(ann)).toEqual(['OK', 'SEALED', 'SEALED', 'SEALED']);
  expect(await looks(bob)).toEqual(Array(4).fill('NOT_FOUND'));
  expect(await outcomeOf(ann.patch(`/v1/games/${game.id}`, { visibility: 'public' }))).toBe('INVALID_INPUT');
  expect(JSON.stringify([await ann.get(path), await exportOf(ann)])).not.toContain(await keyOf('word'));

  server.timers.stall(DAY);

  expect(await looks(bob)).toEqual(Array(4).fill('OK'));
  expect(await bob.post('/v1/replays/verify', await bob.get(replay))).toMatchObject({ valid: true });
});

test('a daily game gives its key to no synced client', async () => {
  const ann = await server.guest();
  const game = await ann.post('/v1/xonix/daily');
  await ann.resume(game);
  await server.passTicks(5);

  const seen = await ann.follow(game).then(
    (stream) => stream.until(() => true),
    (error) => error.message,
  );

  expect(JSON.stringify([seen, await ann.read(game)])).not.toContain(await keyOf('xonix'));
  await ann.delete(`/v1/games/${game.id}`);
});

test('Sokoban’s level is generated once, and ranked by moves', async () => {
  const [ann, bob] = [await server.guest('Ann'), await server.guest('Bob')];
  const games = await Promise.all([ann, bob].map((it) => it.post('/v1/sokoban/daily')));
  const weekday = new Date(today()).getUTCDay() || 7;
  const { board, lurd } = generateLevel(await keyOf('sokoban'), weekday);
  const back = { u: 'd', d: 'u', l: 'r', r: 'l' }[lurd[0].toLowerCase()]!;
  expect(games.map((it) => it.board)).toEqual([board, board]);
  expect(await outcomeOf(ann.post(`/v1/sokoban/games/${games[0].id}/hint`))).toBe('SEALED');

  await ann.move(games[0], { lurd: lurd[0] === lurd[0].toLowerCase() ? lurd[0] + back + lurd : lurd });
  await bob.move(games[1], { lurd });

  const { items } = await ann.get('/v1/sokoban/daily');
  expect(items.find(({ player }) => player.name === 'Bob')).toMatchObject({
    moves: lurd.length,
    score: lurd.length,
    pushes: lurd.replace(/[a-z]/g, '').length,
  });
  expect(items[0].moves).toBe(lurd.length);
  expect(items).toHaveLength(2);
});

test('a stored level stays, whatever a later generator would make', async () => {
  await (await server.guest()).post('/v1/sokoban/daily');
  const board = ['#####', '#@$.#', '#####'];
  const setup = JSON.stringify({ collection: null, number: null, title: 'Earlier', board });
  await server.query(
    `UPDATE daily_challenges SET setup = '${setup}' WHERE kind = 'sokoban' AND date = '${today()}'`,
  );

  expect((await (await server.guest()).post('/v1/sokoban/daily')).board).toEqual(board);
});

test('the typed client plays the word of the day, where fewer guesses are better', async () => {
  const plays = {
    Ann: ['acorn', 'bison', 'robin'],
    Bob: ['robin'],
    Cy: [...'abcdef'].map((it) => it.repeat(5)),
  };
  for (const [name, guesses] of Object.entries(plays)) {
    const kind = (await signedIn(server, name)).kind(word);
    const live = await recorded(server, kind.watch(await kind.playDaily()));
    for (const guess of guesses) await live.move({ guess });
  }

  const { items, me } = await (await signedIn(server, 'Dee')).kind(word).daily({ date: today() });

  expect(items.map(({ player, score }) => `${player.name} ${score}`)).toEqual(['Bob 1', 'Ann 3', 'Cy 7']);
  expect(me).toEqual({ gameId: null, attempted: false, rank: null, streak: 0, bestStreak: 0 });
});

test('a kind without `daily` has none', async () => {
  const { items } = await server.anonymous.get('/v1/kinds');

  expect(
    items
      .filter((it) => it.daily)
      .map((it) => it.kind)
      .sort(),
  ).toEqual(['lucky-dice', 'sokoban', 'word', 'xonix']);
  expect((await server.anonymous.request('GET', '/v1/pacman/daily')).status).toBe(404);
});
