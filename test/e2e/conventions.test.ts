import { beforeEach, describe, expect, jest, test } from '@jest/globals';
import { type Client, GRAPHQL_TRANSPORTS, pathOf } from '../support/client.js';
import { everyFieldOf, inRestSpelling } from '../support/graphql-schema.js';
import { outcomeOf, problemOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';

const server = useServer();
let ann: Client;
beforeEach(async () => void (ann = await server.guest()));

const MEGABYTE = 1024 * 1024;
const pathsIn = (problem) => problem.errors.map(({ path }) => path);

describe('a REST body', () => {
  test.each([
    ['absent', undefined],
    ['empty', ''],
    ['null', 'null'],
    ['all nulls', { name: null, visibility: null, clock: null, lives: null, lastLevel: null }],
  ])('that is %s is {}', async (_what, body) => {
    const answer = await ann.request('POST', '/v1/pacman/games', body);

    expect(answer.status).toBe(201);
    expect(answer.body).toMatchObject({ name: null, visibility: 'private', clock: 'realtime' });
    expect(answer.body.setup).toEqual({ startLevel: 1, lives: 3, lastLevel: null });
  });

  test('is read as JSON under the content type that a bare `curl -d` sends', async () => {
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };

    expect(await ann.create('sokoban', { name: 'Curled' }, { headers })).toMatchObject({ name: 'Curled' });
  });

  test.each(['{"name": ', 'name=Ann', '[]', '"Ann"', '7'])('of %s is invalid', async (body) => {
    expect(await outcomeOf(ann.post('/v1/sokoban/games', body))).toBe('INVALID_INPUT');
  });

  test('may be 1 MB, and no more', async () => {
    expect(await outcomeOf(ann.post('/v1/sokoban/games', '{}'.padEnd(MEGABYTE)))).toBe('OK');
    expect(await problemOf(ann.post('/v1/sokoban/games', '{}'.padEnd(MEGABYTE + 1)))).toMatchObject({
      code: 'LIMIT_EXCEEDED',
      detail: expect.stringContaining('1 MB'),
    });
  });

  test('takes enum values in any letter case', async () => {
    const game = await ann.create('pacman', { clock: 'STEPPED', visibility: 'Public' });

    expect(game).toMatchObject({ clock: 'stepped', visibility: 'public' });
  });

  test('counts a null alternative as not given', async () => {
    const game = await ann.create('sokoban');

    expect(await ann.move(game, { direction: 'up', lurd: null })).toMatchObject({ applied: 1 });
  });

  test.each([{}, { direction: null }, { direction: 'up', lurd: 'u' }])(
    'needs exactly one alternative, unlike %j',
    async (move) => {
      expect(await outcomeOf(ann.move(await ann.create('sokoban'), move))).toBe('INVALID_INPUT');
    },
  );
});

describe('a REST error', () => {
  test.each([
    ['colour', { colour: 'red' }],
    ['colour', { colour: null }],
    ['level.size', { level: { collection: 'classic', number: 1, size: 3 } }],
  ])('names the unknown field %s in %j', async (path, body) => {
    const problem = await problemOf(ann.create('sokoban', body));

    expect(problem).toMatchObject({ code: 'INVALID_INPUT', detail: expect.stringContaining(path) });
    expect(pathsIn(problem)).toEqual([path]);
  });

  test('names an unknown query parameter', async () => {
    expect(pathsIn(await problemOf(ann.get('/v1/games?limit=5')))).toEqual(['limit']);
  });

  test('names every field at fault, however deep', async () => {
    const game = await ann.create('pacman', { clock: 'stepped' });
    const schedule = [
      { atTick: 1, direction: 'up' },
      { atTick: 2, direction: 'north' },
    ];

    const problem = await problemOf(ann.step(game, { ticks: '5', schedule }));

    expect(pathsIn(problem)).toEqual(['ticks', 'schedule.1.direction']);
  });

  test.each([
    ['GET', '/v1/chess/games/1', 'NOT_FOUND'],
    ['PUT', '/v1/players/me', 'NOT_FOUND'],
    ['GET', '/v1/games/%E0%A4', 'INVALID_INPUT'],
  ])('is a problem too for %s %s, which reaches no operation', async (method, path, code) => {
    expect(await outcomeOf(ann.rest(method, path))).toBe(code);
  });

  test('keeps the cause of a failure for the operator', async () => {
    jest.spyOn(server.storage.games, 'list').mockRejectedValueOnce(new Error('a private detail'));

    const problem = await problemOf(ann.get('/v1/games'));

    expect(problem.code).toBe('INTERNAL');
    expect(JSON.stringify(problem)).not.toContain('a private detail');
    expect(server.takeFaults()).toEqual([expect.stringContaining('a private detail')]);
  });
});

describe('a page on another origin', () => {
  const origin = 'https://arcade.example';

  test.each(['/v1/games/any', '/graphql'])('may send a token and a key to %s', async (path) => {
    const { status, headers } = await fetch(server.url + path, {
      method: 'OPTIONS',
      headers: {
        origin,
        'access-control-request-method': 'PATCH',
        'access-control-request-headers': 'authorization,idempotency-key',
      },
    });

    expect(status).toBe(204);
    expect(Object.fromEntries(headers)).toMatchObject({
      'access-control-allow-origin': '*',
      'access-control-allow-methods': expect.stringContaining('PATCH'),
      'access-control-allow-headers': 'authorization,idempotency-key',
    });
  });

  test('may read answers, errors and event streams', async () => {
    const game = await ann.create('sokoban', { visibility: 'public' });

    for (const path of [pathOf(game), '/v1/players/me', '/v1/nowhere', `${pathOf(game)}/ticks`]) {
      const { headers, body } = await fetch(server.url + path, { headers: { origin } });
      await body.cancel();
      expect([path, headers.get('access-control-allow-origin')]).toEqual([path, '*']);
    }
  });
});

describe.each(GRAPHQL_TRANSPORTS)('GraphQL over %s', (via) => {
  test.each([
    ['sokoban', 'SokobanGame', { lurd: '' }],
    ['pacman', 'PacmanGame', {}],
  ])('gives the same %s game as REST, field for field', async (kind, type, onlyInGraphql) => {
    const create = `mutation { game: create${type} ${everyFieldOf(type)} }`;

    const { game } = await ann.graphql(create, {}, { via });

    expect(game).toMatchObject({ kind: kind.toUpperCase(), visibility: 'PRIVATE' });
    expect(inRestSpelling(type, game)).toEqual({
      ...(await ann.read({ kind, id: game.id })),
      ...onlyInGraphql,
    });
  });

  test('takes null as absent', async () => {
    const create = `mutation {
      createPacmanGame(input: {clock: null, lives: null}, idempotencyKey: null) { clock setup { lives } }
    }`;

    expect(await ann.graphql(create, {}, { via })).toEqual({
      createPacmanGame: { clock: 'REALTIME', setup: { lives: 3 } },
    });
  });

  test('has the error that REST gives in `extensions`', async () => {
    const { status, code, detail, errors } = await problemOf(ann.create('pacman', { lives: 0 }));

    const create = 'mutation { createPacmanGame(input: {lives: 0}) { id } }';

    expect(errors).toEqual([{ path: 'lives', message: expect.any(String) }]);
    expect(await problemOf(ann.graphql(create, {}, { via }))).toEqual({ status, code, detail, errors });
  });

  test.each([
    ['bad syntax', '{ me {', {}, 'Syntax Error'],
    ['an unknown field', '{ me { colour } }', {}, 'colour'],
    ['an unknown input', 'mutation { updateMe(input: {colour: "red"}) { id } }', {}, 'colour'],
    ['a bad variable', 'query ($n: Int) { games(first: $n) { nextCursor } }', { n: 'ten' }, '$n'],
  ])('calls %s invalid input', async (_what, query, variables, cause) => {
    expect(await problemOf(ann.graphql(query, variables, { via }))).toMatchObject({
      code: 'INVALID_INPUT',
      detail: expect.stringContaining(cause),
    });
  });
});
