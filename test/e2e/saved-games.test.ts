import { beforeEach, describe, expect, test } from '@jest/globals';
import type { Client } from '../support/client.js';
import { outcomeOf, problemOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';
import { CORRIDOR } from './levels.js';

const server = useServer();
let ann: Client;
beforeEach(async () => void (ann = await server.guest()));

const namesIn = ({ items }) => items.map(({ name }) => name);

async function createNamed(...names: string[]) {
  const games = [];
  for (const name of names) games.push(await ann.create('sokoban', { name, ...CORRIDOR }));
  return games;
}

describe('the list of games', () => {
  test('has the caller’s games only, whole', async () => {
    await (await server.guest()).create('sokoban', { visibility: 'public' });
    expect(await ann.get('/v1/games')).toEqual({ items: [], nextCursor: null });

    const [sokoban, pacman] = [await ann.create('sokoban'), await ann.create('pacman')];

    expect(await ann.get('/v1/games')).toEqual({ items: [pacman, sokoban], nextCursor: null });
  });

  test('puts the last played first, and reading is not playing', async () => {
    const [a, b] = await createNamed('a', 'b', 'c');

    await ann.move(a, { direction: 'right' });
    await ann.read(b);

    expect(namesIn(await ann.get('/v1/games'))).toEqual(['a', 'c', 'b']);
  });

  test.each([
    ['kind=sokoban', ['playing', 'won']],
    ['kind=PACMAN', ['paused']],
    ['status=won', ['won']],
    ['status=won&status=paused', ['paused', 'won']],
    ['kind=pacman&status=won', []],
  ])('is filtered by ?%s', async (query, names) => {
    const [won] = await createNamed('won');
    await ann.move(won, { lurd: 'rrr' });
    await createNamed('playing');
    await ann.create('pacman', { name: 'paused' });

    expect(namesIn(await ann.get(`/v1/games?${query}`))).toEqual(names);
  });

  test('has each kind as its own type in GraphQL', async () => {
    await ann.create('sokoban');
    await ann.create('pacman');

    const { games } = await ann.graphql(`{
      games(status: [PLAYING, PAUSED]) {
        items { ... on SokobanGame { state { moves } } ... on PacmanGame { state { lives } } }
      }
    }`);

    expect(games.items).toEqual([{ state: { lives: 3 } }, { state: { moves: 0 } }]);
  });
});

describe('paging', () => {
  test('gives 50 items by default', async () => {
    await Promise.all(Array.from({ length: 51 }, () => ann.create('sokoban', CORRIDOR)));

    const first = await ann.get('/v1/games');
    const second = await ann.get(`/v1/games?after=${first.nextCursor}`);

    expect([first.items.length, second.items.length]).toEqual([50, 1]);
    expect(new Set([...first.items, ...second.items].map(({ id }) => id)).size).toBe(51);
  });

  test('keeps its place while games come and go, and ends with no empty page', async () => {
    const [, , c] = await createNamed('a', 'b', 'c', 'd');
    const first = await ann.get('/v1/games?first=2');

    await createNamed('e');
    await ann.delete(`/v1/games/${c.id}`);
    const second = await ann.get(`/v1/games?first=2&after=${first.nextCursor}`);

    expect([namesIn(first), namesIn(second), second.nextCursor]).toEqual([['d', 'c'], ['b', 'a'], null]);
  });

  test('takes a REST cursor in GraphQL', async () => {
    await createNamed('a', 'b');
    const { nextCursor: after } = await ann.get('/v1/games?first=1');

    const query = 'query ($after: String) { games(after: $after) { items { name } nextCursor } }';

    expect(await ann.graphql(query, { after })).toEqual({
      games: { items: [{ name: 'a' }], nextCursor: null },
    });
  });

  test.each(['first=0', 'first=501', 'first=ten', 'after=nonsense'])('refuses ?%s by name', async (query) => {
    expect(await problemOf(ann.get(`/v1/games?${query}`))).toMatchObject({
      code: 'INVALID_INPUT',
      errors: [{ path: query.split('=')[0] }],
    });
  });
});

describe('a saved game', () => {
  test.each(['sokoban', 'pacman'])('of %s is found without naming its kind', async (kind) => {
    const game = await ann.create(kind);

    expect(await ann.get(`/v1/games/${game.id}`)).toEqual(game);
  });

  test('changes only in the fields that a patch gives', async () => {
    const [game] = await createNamed('Old');
    const path = `/v1/games/${game.id}`;
    await server.passMs(5000);

    await ann.patch(path, { visibility: 'public' });
    const patched = await ann.patch(path, { name: 'New', visibility: null });

    expect(patched).toEqual({
      ...game,
      name: 'New',
      visibility: 'public',
      revision: 2,
      updatedAt: new Date(Date.parse(game.createdAt) + 5000).toISOString(),
    });
    await server.restart();
    expect(await ann.get(path)).toEqual(patched);
  });

  test('is gone for good once deleted', async () => {
    const [doomed] = await createNamed('doomed', 'kept');

    expect((await ann.request('DELETE', `/v1/games/${doomed.id}`)).status).toBe(204);

    expect(await outcomeOf(ann.read(doomed))).toBe('NOT_FOUND');
    expect(await outcomeOf(ann.delete(`/v1/games/${doomed.id}`))).toBe('NOT_FOUND');
    await server.restart();
    expect(namesIn(await ann.get('/v1/games'))).toEqual(['kept']);
  });

  test('can be deleted while it runs, and GraphQL answers its id', async () => {
    const { id } = await ann.resume(await ann.create('pacman'));
    await server.passTicks(30);

    expect(await ann.graphql('mutation ($id: ID!) { deleteGame(id: $id) }', { id })).toEqual({
      deleteGame: id,
    });
    await server.passTicks(120);
    expect(await outcomeOf(ann.get(`/v1/games/${id}`))).toBe('NOT_FOUND');
  });
});
