import { beforeEach, describe, expect, test } from '@jest/globals';
import type { Client } from '../support/client.js';
import { outcomeOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';
import { HALL } from './levels.js';

const server = useServer();
let ann: Client;
beforeEach(async () => void (ann = await server.guest()));

describe('expectedRevision', () => {
  test.each([
    ['POST /v1/sokoban/games/{id}/moves', 'sokoban', {}, { direction: 'up' }],
    ['POST /v1/sokoban/games/{id}/undo', 'sokoban', {}, {}],
    ['POST /v1/sokoban/games/{id}/redo', 'sokoban', {}, {}],
    ['POST /v1/sokoban/games/{id}/restart', 'sokoban', {}, {}],
    ['POST /v1/pacman/games/{id}/moves', 'pacman', {}, { direction: 'up' }],
    ['POST /v1/pacman/games/{id}/steps', 'pacman', { clock: 'stepped' }, { ticks: 1 }],
    ['POST /v1/games/{id}/pause', 'pacman', {}, {}],
    ['POST /v1/games/{id}/resume', 'pacman', {}, {}],
    ['PATCH /v1/games/{id}', 'pacman', {}, { name: 'New' }],
    ['DELETE /v1/games/{id}', 'pacman', {}, {}],
  ])('guards %s', async (route, kind, setup, body) => {
    const { id } = await ann.create(kind, setup);
    const game = await ann.patch(`/v1/games/${id}`, { name: 'At revision 1' });
    const [method, path] = route.replace('{id}', id).split(' ');
    const writeAt = (expectedRevision) => outcomeOf(ann.rest(method, path, { ...body, expectedRevision }));

    expect([await writeAt(0), await writeAt(2)]).toEqual(['REVISION_CONFLICT', 'REVISION_CONFLICT']);
    expect(await ann.read(game)).toEqual(game);
    expect(await writeAt(1)).toBe('OK');
  });

  test('lets exactly one of several racing writes through', async () => {
    const game = await ann.create('sokoban', HALL);
    const move = () => outcomeOf(ann.move(game, { lurd: 'du', expectedRevision: 0 }));

    const outcomes = await Promise.all(Array.from({ length: 8 }, move));

    expect(outcomes.sort()).toEqual(['OK', ...Array(7).fill('REVISION_CONFLICT')]);
    expect(await ann.read(game)).toMatchObject({ revision: 1, state: { moves: 2 } });
  });
});

test('racing writes with no condition each get a revision of their own', async () => {
  const game = await ann.create('sokoban', HALL);

  const answers = await Promise.all(Array.from({ length: 8 }, () => ann.move(game, { lurd: 'du' })));

  expect(answers.map((answer) => answer.game.revision).sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect((await ann.read(game)).state.moves).toBe(16);
});

test('checks run in the order: access, key, revision, game over', async () => {
  const bob = await server.guest();
  const game = await ann.create('pacman', { clock: 'stepped', lives: 1, visibility: 'public' });
  const toTheEnd = { ticks: 36_000, expectedRevision: 0 };
  await ann.step(game, toTheEnd, { key: 'used' });
  await bob.create('sokoban', {}, { key: 'used' });
  const stale = { ticks: 1, expectedRevision: 0 };

  expect(await outcomeOf(bob.step(game, stale, { key: 'used' }))).toBe('FORBIDDEN');
  expect(await outcomeOf(ann.step(game, stale, { key: 'used' }))).toBe('IDEMPOTENCY_KEY_REUSED');
  expect(await outcomeOf(ann.step(game, toTheEnd, { key: 'used' }))).toBe('OK');
  expect(await outcomeOf(ann.step(game, stale, { key: 'fresh' }))).toBe('REVISION_CONFLICT');
  expect(await outcomeOf(ann.step(game, { ticks: 1, expectedRevision: 1 }))).toBe('GAME_OVER');
});
