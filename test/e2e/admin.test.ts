import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { readSettings } from '../../src/modules/settings/settings.js';
import { ADMIN_OPENAPI, ADMIN_TOKEN, adminOf } from '../support/admin.js';
import type { Client } from '../support/client.js';
import { OPERATIONS } from '../support/openapi.js';
import { ratingsAfterWins } from '../support/ratings.js';
import { outcomeOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';
import { finish } from './plays.js';
import { act, race, seated } from './seats/support.js';

const NOBODY = '00000000-0000-4000-8000-000000000000';
const routesOf = (operations: any[]) =>
  operations.map(({ method, path }) => [method, path.replace(/{\w+}/g, NOBODY)] as const);
const ADMIN_ROUTES = routesOf(ADMIN_OPENAPI.operations);

describe('ADMIN_TOKEN', () => {
  test.each(['short', 'long enough, but with spaces', 'ключ-который-не-пройдёт-в-заголовке'])(
    '%s stops start-up, and is not repeated',
    (token) => {
      expect(() => readSettings({ ADMIN_TOKEN: token })).toThrow(/^ADMIN_TOKEN must be 20 to 500 ASCII/);
      expect(() => readSettings({ ADMIN_TOKEN: token })).not.toThrow(token);
    },
  );

  describe('unset', () => {
    const server = useServer();

    test('there is no page and no route', async () => {
      const pages = ['/admin', '/static/admin/index.html', '/v1/admin/openapi.json'];
      for (const [method, path] of [...ADMIN_ROUTES, ...pages.map((page) => ['GET', page])]) {
        const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
        expect([path, (await fetch(server.url + path, { method, headers })).status]).toEqual([path, 404]);
      }
    });
  });

  describe('set', () => {
    const server = useServer({ ADMIN_TOKEN });
    afterEach(() => server.timers.stall(3_600_000));

    test('the committed document is what the server serves (else run `npm run schemas`)', async () => {
      expect(await (await fetch(`${server.url}/v1/admin/openapi.json`)).json()).toEqual(
        ADMIN_OPENAPI.document,
      );
    });

    test('no route opens without it, to a player, or to the token in the URL', async () => {
      const { token } = await server.guest();
      for (const [method, path] of ADMIN_ROUTES) {
        server.timers.stall(30_000);
        expect(await outcomeOf(adminOf(server, token).rest(method, path))).toBe('UNAUTHENTICATED');
        expect(await outcomeOf(adminOf(server, null).rest(method, `${path}?token=${ADMIN_TOKEN}`))).toBe(
          'UNAUTHENTICATED',
        );
      }
    });

    test('it opens no player’s route', async () => {
      for (const [method, path] of routesOf(OPERATIONS))
        expect([path, await outcomeOf(server.withToken(ADMIN_TOKEN).rest(method, path))]).toEqual([
          path,
          'UNAUTHENTICATED',
        ]);
    });

    test('after ten wrong guesses the next must wait, but the right one works and is not counted', async () => {
      const ask = (token: string) => outcomeOf(adminOf(server, token).get('/v1/admin/audit'));
      await Promise.all(Array.from({ length: 30 }, () => adminOf(server).get('/v1/admin/audit')));
      for (let guess = 0; guess < 10; guess++) expect(await ask(`guess-${guess}`)).toBe('UNAUTHENTICATED');

      expect([await ask('another'), await ask(ADMIN_TOKEN)]).toEqual(['RATE_LIMITED', 'OK']);
      server.timers.stall(30_001);
      expect(await ask('another')).toBe('UNAUTHENTICATED');
    });
  });
});

describe('the admin API', () => {
  const server = useServer({ ADMIN_TOKEN }, [race]);
  const admin = adminOf(server);
  const pathOf = ({ player }: Client) => `/v1/admin/players/${player!.id}`;
  const audit = async (first: number) =>
    (await admin.get(`/v1/admin/audit?first=${first}`)).items.map(({ action, target }) => [action, target]);

  async function all(path: string) {
    const items: any[] = [];
    for (let after: string | null = ''; after !== null;) {
      const page = await admin.get(path + (after && `&after=${after}`));
      items.push(...page.items);
      after = page.nextCursor;
    }
    return items;
  }

  let ann: Client;
  let bob: Client;
  beforeEach(async () => void ([ann, bob] = [await server.guest('Ann'), await server.guest('Bob')]));
  afterEach(async () => {
    for (const { id } of await all('/v1/admin/players?first=50'))
      await admin.delete(`/v1/admin/players/${id}`);
  });

  test('finds players by how their name begins, with every sign as text, or by id', async () => {
    const long = '😀'.repeat(100);
    const names = [
      '100%',
      '1000',
      'a_b',
      'axb',
      "O'Neil\\",
      'ANNA',
      'Иван Петров',
      'иванов',
      'ИВАН',
      long,
      long,
    ];
    for (const name of names) await server.guest(name);
    const found = async (search: string) =>
      (await all(`/v1/admin/players?first=1&search=${encodeURIComponent(search)}`)).map(({ name }) => name);

    expect(await found('100%')).toEqual(['100%']);
    expect(await found('%')).toEqual([]);
    expect(await found('a_')).toEqual(['a_b']);
    expect(await found("o'neil\\")).toEqual(["O'Neil\\"]);
    expect(await found(' aNn ')).toEqual(['Ann', 'ANNA']);
    expect(await found('иван')).toEqual(['ИВАН', 'Иван Петров', 'иванов']);
    expect(await found('иван п')).toEqual(['Иван Петров']);
    expect(await found('😀')).toEqual([long, long]);
    expect(await found('')).toHaveLength(names.length + 2);
    await bob.patch('/v1/players/me', { name: `${ann.player!.id}!` });
    expect(await found(ann.player!.id)).toEqual(['Ann', `${ann.player!.id}!`]);
  });

  test.each([
    'players?search=%00',
    'players?after=x',
    'players?after=x_zzzzzz_',
    'audit?after=x',
    'games?kind=chess',
  ])('refuses %s', async (path) =>
    expect(await outcomeOf(admin.get(`/v1/admin/${path}`))).toBe('INVALID_INPUT'),
  );

  test('what is not there is NOT_FOUND, and nothing is logged', async () => {
    const before = await audit(1);
    for (const [method, path] of ADMIN_ROUTES.filter(([, path]) => path.includes(NOBODY))) {
      const body = method === 'PATCH' ? { banned: true } : undefined;
      expect([path, await outcomeOf(admin.rest(method, path, body))]).toEqual([path, 'NOT_FOUND']);
    }
    expect(await audit(1)).toEqual(before);
  });

  test('lists, reads, watches and replays private games', async () => {
    const first = await ann.create('sokoban');
    const second = await bob.create('pacman', { clock: 'stepped' });
    const listed = async (query: string) =>
      (await all(`/v1/admin/games?first=1&${query}`)).map(({ id }) => id);

    expect(await listed('')).toEqual([second.id, first.id]);
    expect(await listed('kind=sokoban')).toEqual([first.id]);
    expect(await listed(`player=${bob.player!.id}`)).toEqual([second.id]);
    expect(await admin.get(`/v1/admin/games/${first.id}`)).toMatchObject({
      board: first.board,
      mySeat: null,
    });

    const stream = await admin.eventStream(`/v1/admin/games/${first.id}/ticks`);
    const won = await finish(ann, first);
    await stream.until(({ status }) => status === 'won');
    expect(stream.board).toEqual(won.board);
    expect(await listed('status=won')).toEqual([first.id]);
    expect(await admin.get(`/v1/admin/games/${first.id}/replay`)).toEqual(
      await ann.get(`/v1/games/${first.id}/replay`),
    );
  });

  test('a sealed game gives an admin no replay', async () => {
    const { id } = await seated([ann, bob], 'race');

    expect(await outcomeOf(admin.get(`/v1/admin/games/${id}/replay`))).toBe('SEALED');
  });

  test('a rename shows in a game under way, and is logged once', async () => {
    const game = await seated([ann, bob], 'race');
    const stream = await ann.watch(game);

    for (let times = 0; times < 2; times++) await admin.patch(pathOf(bob), { name: 'Robert' });
    await ann.move(game, { add: 1 });

    const { seats } = await stream.until(({ state }) => state.sum === 1);
    expect(seats.map(({ player }) => player.name)).toEqual(['Ann', 'Robert']);
    expect((await bob.get('/v1/players/me')).name).toBe('Robert');
    expect((await audit(5)).filter(([, target]) => target === bob.player!.id)).toEqual([
      ['rename_player', bob.player!.id],
    ]);
  });

  test('exports and deletes a player, whose name the log does not keep', async () => {
    const game = await ann.create('sokoban');
    const stream = await ann.watch(game);
    await admin.patch(pathOf(ann), { name: 'Annabel' });

    expect((await admin.get(`${pathOf(ann)}/export`)).games.map((it) => it.game.id)).toEqual([game.id]);
    await admin.delete(pathOf(ann));

    expect(await outcomeOf(stream.completion())).toBe('UNAUTHENTICATED');
    expect(await outcomeOf(admin.get(`/v1/admin/games/${game.id}`))).toBe('NOT_FOUND');
    expect(await audit(1)).toEqual([['delete_player', ann.player!.id]]);
    expect(JSON.stringify(await server.query('SELECT * FROM audit'))).not.toContain('Ann');
  });

  const board = async (query = '') =>
    (await server.anonymous.get(`/v1/sokoban/leaderboard${query}`)).items.map(({ gameId }) => gameId);
  const ranked = async (player: Client, opening: string) =>
    (await finish(player, await player.create('sokoban', { ranked: true }), opening)).id;

  test('striking a result refills the board from the next best', async () => {
    const [best, rival, next] = [await ranked(ann, ''), await ranked(bob, 'ud'), await ranked(ann, 'udud')];
    expect((await admin.get(`/v1/admin/games/${best}`)).hasResult).toBe(true);

    await admin.delete(`/v1/admin/games/${best}/result`);

    expect(await board()).toEqual([rival, next]);
    expect(await admin.get(`/v1/admin/games/${best}`)).toMatchObject({ hasResult: false, struck: true });
    expect(await outcomeOf(admin.delete(`/v1/admin/games/${best}/result`))).toBe('NOT_FOUND');
    expect(await audit(1)).toEqual([['strike_result', best]]);
  });

  describe('striking a ranked match', () => {
    const pathTo = ({ id }) => `/v1/admin/games/${id}`;
    // The committed document, which `admin` checks responses against, has only the built-in kinds.
    const read = async (path: string): Promise<any> =>
      (await fetch(server.url + path, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } })).json();
    const strike = (game) => outcomeOf(admin.delete(`${pathTo(game)}/result`));
    const ratings = async () =>
      (await server.anonymous.get('/v1/race/ratings')).items.map(({ player, rating, games }) => [
        player.name,
        rating,
        games,
      ]);

    async function match(...players: Client[]) {
      let game;
      for (const player of players)
        game = await player.post('/v1/race/matches', { seats: players.length, ranked: true });
      return game;
    }

    test('takes back its part of each rating, once, and leaves what other games gave', async () => {
      const [one, two, three] = [1, 2, 3].map(ratingsAfterWins);
      const [first, second, third] = [await match(bob, ann), await match(bob, ann), await match(bob, ann)];
      for (const game of [first, second, third]) await act(bob, game, 'leave');
      expect(await read(pathTo(second))).toMatchObject({ hasResult: true, struck: false });

      const outcomes = await Promise.all([strike(second), strike(second)]);

      expect(outcomes.filter((it) => it === 'NOT_FOUND')).toHaveLength(1);
      for (const [place, [, rating, games]] of (await ratings()).entries()) {
        // Each of the three figures has been rounded.
        expect(Math.abs(rating - (three[place] - two[place] + one[place]))).toBeLessThan(2);
        expect(games).toBe(2);
      }
      const { items } = await read(`/v1/admin/games?player=${ann.player!.id}`);
      expect(items.filter(({ struck }) => struck)).toMatchObject([{ id: second.id, hasResult: false }]);
      expect((await audit(50)).filter(([, target]) => target === second.id)).toEqual([
        ['strike_result', second.id],
      ]);

      await ann.delete(`/v1/games/${third.id}`);
      await strike(third);
      expect(await ratings()).toEqual([
        ['Ann', one[0], 1],
        ['Bob', one[1], 1],
      ]);
      await strike(first);
      expect(await ratings()).toEqual([]);
    });

    test('waits for its end, though a player who has gone is rated already', async () => {
      const cy = await server.guest('Cy');
      const game = await match(cy, bob, ann);
      await cy.delete(`/v1/games/${game.id}`);
      expect(await ratings()).toHaveLength(1);
      expect([(await read(pathTo(game))).hasResult, await strike(game)]).toEqual([false, 'NOT_FOUND']);

      await act(bob, game, 'leave');
      expect(await ratings()).toHaveLength(3);
      await strike(game);
      expect(await ratings()).toEqual([]);
    });
  });

  test('tells health and load', async () => {
    await ann.resume(await ann.create('pacman'));

    expect(await admin.get('/v1/admin/status')).toMatchObject({
      nodes: 1,
      runningGames: 1,
      node: { id: null, runningGames: 1, faults: 0 },
    });
  });

  describe('a ban', () => {
    const ban = (player: Client, banned = true) => admin.patch(pathOf(player), { banned });

    test('refuses every request but the export, until it is lifted', async () => {
      await ban(ann);

      // A link with a banned player on either side is FORBIDDEN, which the tests of links show.
      for (const [method, path] of routesOf(OPERATIONS).filter(
        ([, path]) => !/^\/v1\/players\/me\/(export|link)$/.test(path),
      ))
        expect([path, await outcomeOf(ann.rest(method, path))]).toEqual([path, 'BANNED']);
      expect(await outcomeOf(ann.graphql('{ me { id } }', {}, { via: 'graphql-ws' }))).toBe('BANNED');
      expect((await ann.get('/v1/players/me/export')).player.name).toBe('Ann');

      await ban(ann, false);
      expect(await ann.get('/v1/players/me')).toEqual(ann.player);
      expect(await audit(2)).toEqual(['unban_player', 'ban_player'].map((it) => [it, ann.player!.id]));
    });

    test('is not got round by a transfer code from before it', async () => {
      const { code } = await ann.post('/v1/players/me/transfer');
      await ban(ann);

      expect(await outcomeOf(server.anonymous.post('/v1/players/transfers', { code }))).toBe('BANNED');
    });

    test('ends streams, forfeits seats and frees those that wait', async () => {
      const playing = await seated([ann, bob], 'race');
      const waiting = await seated([bob, ann], 'race', { seats: 3 });
      const alone = await ann.create('race', { seats: 2 });
      const streams = [await ann.watch(playing), await ann.watch(waiting, { via: 'sse' })];

      await ban(ann);

      for (const stream of streams) expect(await outcomeOf(stream.completion())).toBe('BANNED');
      expect((await bob.read(playing)).seats).toMatchObject([
        { left: true, player: ann.player },
        { outcome: 'won' },
      ]);
      expect((await bob.read(waiting)).seats.map(({ player }) => player)).toEqual([bob.player, null, null]);
      expect(await outcomeOf(admin.get(`/v1/admin/games/${alone.id}`))).toBe('NOT_FOUND');
    });

    test('takes the player off boards and ratings, and its end puts them back', async () => {
      const [best, rival] = [await ranked(ann, ''), await ranked(bob, 'ud')];
      for (const player of [ann, bob]) await player.post('/v1/race/matches', { seats: 2, ranked: true });
      const rated = async () => (await bob.get('/v1/race/ratings')).items.map(({ player }) => player.name);

      await ban(ann);
      expect([await board(), await board('?period=day'), await rated()]).toEqual([[rival], [rival], ['Bob']]);

      await ban(ann, false);
      expect([await board(), await board('?period=day')]).toEqual([
        [best, rival],
        [best, rival],
      ]);
      expect(await rated()).toEqual(['Bob', 'Ann']);
    });
  });
});
