import { beforeEach, describe, expect, jest, test } from '@jest/globals';
import { type Client, GRAPHQL_TRANSPORTS, pathOf } from '../support/client.js';
import { outcomeOf, problemOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';
import { CORRIDOR } from './levels.js';

const server = useServer();
let ann: Client;
let game;
beforeEach(async () => {
  ann = await server.guest();
  game = await ann.create('sokoban', CORRIDOR);
});

const RIGHT = { direction: 'right' };
const keyed = { key: 'the key' };
const MINUTE_MS = 60_000;

describe('a retry with the same key', () => {
  test('answers the first outcome with the game as it is now', async () => {
    const first = await ann.move(game, { lurd: 'rru' }, keyed);
    const { game: now } = await ann.move(game, { direction: 'left' });

    expect(first).toMatchObject({ applied: 2, blocked: { index: 2 }, events: [{ type: 'box_pushed' }] });
    expect(await ann.move(game, { lurd: 'rru' }, keyed)).toEqual({ ...first, game: now });
  });

  test('is applied once when it races the first attempt', async () => {
    const answers = await Promise.all(Array.from({ length: 10 }, () => ann.move(game, RIGHT, keyed)));

    expect(answers).toEqual(Array(10).fill(answers[0]));
    expect(await ann.read(game)).toMatchObject({ revision: 1, state: { moves: 1 } });
  });

  test('is known after a restart', async () => {
    const first = await ann.move(game, RIGHT, keyed);
    await server.restart();

    expect(await ann.move(game, RIGHT, keyed)).toEqual(first);
  });

  test('is known for 24 hours, after which the key is free again', async () => {
    await ann.move(game, RIGHT, keyed);

    server.timers.stall((24 * 60 - 1) * MINUTE_MS);
    await server.passMs(MINUTE_MS - 1);
    expect((await ann.move(game, RIGHT, keyed)).game.revision).toBe(1);

    await server.passMs(2 * MINUTE_MS);
    expect((await ann.move(game, RIGHT, keyed)).game.revision).toBe(2);
  });

  test('may be spelled differently', async () => {
    const first = await ann.move(game, { direction: 'right', expectedRevision: 0 }, keyed);

    expect(await ann.move(game, { expectedRevision: 0, lurd: null, direction: 'RIGHT' }, keyed)).toEqual(
      first,
    );
  });

  test.each(GRAPHQL_TRANSPORTS)('may come by GraphQL over %s after REST', async (via) => {
    await ann.move(game, RIGHT, keyed);
    const move = `mutation ($id: ID!, $key: String) {
      moveSokoban(id: $id, input: {direction: RIGHT}, idempotencyKey: $key) { applied game { revision } }
    }`;

    expect(await ann.graphql(move, { id: game.id, ...keyed }, { via })).toEqual({
      moveSokoban: { applied: 1, game: { revision: 1 } },
    });
  });

  test('creates one game, however many attempts race', async () => {
    const games = await Promise.all(Array.from({ length: 5 }, () => ann.create('pacman', {}, keyed)));
    const resumed = await ann.resume(games[0]);

    expect(games).toEqual(Array(5).fill(games[0]));
    expect(await ann.request('POST', '/v1/pacman/games', {}, keyed)).toMatchObject({
      status: 201,
      body: resumed,
    });
    expect((await ann.get('/v1/games?kind=pacman')).items).toHaveLength(1);
  });

  test('does not bring back a game that was created and then deleted', async () => {
    const { id } = await ann.create('pacman', {}, keyed);
    await ann.delete(`/v1/games/${id}`);

    expect(await outcomeOf(ann.create('pacman', {}, keyed))).toBe('NOT_FOUND');
  });

  test('of a delete succeeds, though the game is gone', async () => {
    const path = `/v1/games/${game.id}`;
    await ann.delete(path, {}, keyed);

    expect(await outcomeOf(ann.delete(path, {}, keyed))).toBe('OK');
    expect(await outcomeOf(ann.delete(path, {}, { key: 'another' }))).toBe('NOT_FOUND');
  });

  test('of a rename does not undo a later one', async () => {
    await ann.patch('/v1/players/me', { name: 'First' }, keyed);
    await ann.patch('/v1/players/me', { name: 'Second' });

    expect(await ann.patch('/v1/players/me', { name: 'First' }, keyed)).toMatchObject({ name: 'Second' });
  });

  test.each([
    ['before', async () => undefined],
    ['after', (store) => store()],
  ])('is applied once if the disk failed %s storing the first attempt', async (_when, attempt) => {
    const { games } = server.storage;
    const spy = jest.spyOn(games, 'store').mockImplementationOnce(async (commits) => {
      spy.mockRestore();
      await attempt(() => games.store(commits));
      throw new Error('The disk failed');
    });

    const { body, headers } = await ann.request('POST', `${pathOf(game)}/moves`, RIGHT, keyed);

    expect([body.code, headers.get('retry-after')]).toEqual(['UNAVAILABLE', '1']);
    expect(server.takeFaults()).toEqual([expect.stringContaining('The disk failed')]);
    expect((await ann.move(game, RIGHT, keyed)).game).toMatchObject({ revision: 1, state: { moves: 1 } });
  });
});

describe('a key', () => {
  test.each([
    ['another move', () => ann.move(game, { direction: 'left' }, keyed)],
    ['another game', async () => ann.move(await ann.create('sokoban'), RIGHT, keyed)],
    ['an undo', () => ann.post(`${pathOf(game)}/undo`, {}, keyed)],
    ['a create', () => ann.create('sokoban', {}, keyed)],
    ['deleting the game', () => ann.delete(`/v1/games/${game.id}`, {}, keyed)],
    ['rotating the token', () => ann.post('/v1/players/me/token', {}, keyed)],
    ['deleting the player', () => ann.delete('/v1/players/me', {}, keyed)],
  ])('cannot be used again for %s', async (_what, reuse) => {
    const { game: moved } = await ann.move(game, RIGHT, keyed);

    expect(await outcomeOf(reuse())).toBe('IDEMPOTENCY_KEY_REUSED');
    expect(await ann.read(game)).toEqual(moved);
  });

  test('belongs to one player', async () => {
    const bob = await server.guest();
    const anns = await ann.create('sokoban', {}, keyed);

    const bobs = await bob.create('sokoban', {}, keyed);

    expect(bobs.id).not.toBe(anns.id);
    expect(bobs.player).toEqual(bob.player);
  });

  test('is not used up by a request that was refused', async () => {
    expect(await outcomeOf(ann.move(game, { ...RIGHT, expectedRevision: 9 }, keyed))).toBe(
      'REVISION_CONFLICT',
    );

    expect(await ann.move(game, RIGHT, keyed)).toMatchObject({ applied: 1 });
  });

  test('is at most 255 characters', async () => {
    expect(await problemOf(ann.move(game, RIGHT, { key: 'k'.repeat(256) }))).toMatchObject({
      code: 'INVALID_INPUT',
      errors: [{ path: 'idempotencyKey' }],
    });
  });
});
