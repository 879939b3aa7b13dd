import { beforeAll, describe, expect, test } from '@jest/globals';
import { getNamedType, isLeafType } from 'graphql';
import { type Client, GRAPHQL_TRANSPORTS, STREAM_TRANSPORTS } from '../support/client.js';
import { SCHEMA } from '../support/graphql-schema.js';
import { OPERATIONS } from '../support/openapi.js';
import { outcomeOf, problemOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';

const server = useServer();
let owner: Client;
let other: Client;
beforeAll(async () => void ([owner, other] = [await server.guest(), await server.guest()]));

/** Read from the OpenAPI file, so that a new operation on a game is held to these rules without being listed. */
const ON_A_GAME = OPERATIONS.filter(({ path }) => path.includes('/games/{id}'));

/** In GraphQL these are fields of a game, which is itself covered. */
const FIELDS = ['sokobanGameLurd'];

/** For the operations that need input: the REST body, and the same in GraphQL. */
const INPUTS = {
  moveSokoban: [{ direction: 'up' }, '{direction: UP}'],
  movePacman: [{ direction: 'up' }, '{direction: UP}'],
  stepPacman: [{ ticks: 1 }, '{ticks: 1}'],
  moveXonix: [{ direction: 'up' }, '{direction: UP}'],
  stepXonix: [{ ticks: 1 }, '{ticks: 1}'],
  simulateSokoban: [{ direction: 'up' }, '{direction: UP}'],
  simulatePacman: [{ ticks: 1 }, '{ticks: 1}'],
  simulateXonix: [{ ticks: 1 }, '{ticks: 1}'],
  hintSokoban: [{ maxMs: 1 }, '{maxMs: 1}'],
};

const READING = {
  private: { owner: 'OK', other: 'NOT_FOUND', nobody: 'NOT_FOUND' },
  public: { owner: 'OK', other: 'OK', nobody: 'OK' },
};
/** Reading that takes some effort, and so needs a token. */
const STUDYING = {
  private: { owner: 'OK', other: 'NOT_FOUND', nobody: 'UNAUTHENTICATED' },
  public: { owner: 'OK', other: 'OK', nobody: 'UNAUTHENTICATED' },
};
const WRITING = {
  private: { owner: 'OK', other: 'NOT_FOUND', nobody: 'UNAUTHENTICATED' },
  public: { owner: 'OK', other: 'FORBIDDEN', nobody: 'UNAUTHENTICATED' },
};

const kindIn = (path: string) => /^\/v1\/(\w+)\/games/.exec(path)?.[1];

function gameFor({ path }, visibility: string) {
  const clock = path.endsWith('/steps') ? 'stepped' : undefined;
  return owner.create(kindIn(path) ?? 'pacman', { visibility, clock });
}

function invoke(client: Client, via: string, { operationId, method, path }, id: string) {
  const [body, input] = INPUTS[operationId] ?? [];
  if (path.endsWith('/ticks')) return client.watch({ kind: kindIn(path), id }, { via });
  if (via === 'rest') return client.rest(method, path.replace('{id}', id), body);

  const root = method === 'GET' ? SCHEMA.getQueryType() : SCHEMA.getMutationType();
  const selection = isLeafType(getNamedType(root.getFields()[operationId].type)) ? '' : '{ __typename }';
  const field = `${operationId}(id: $id ${input ? `input: ${input}` : ''}) ${selection}`;
  return client.graphql(`${root.name.toLowerCase()} ($id: ID!) { ${field} }`, { id }, { via });
}

describe.each(ON_A_GAME)('$operationId', (operation) => {
  const { method, path } = operation;
  const transports = path.endsWith('/ticks')
    ? STREAM_TRANSPORTS
    : ['rest', ...(FIELDS.includes(operation.operationId) ? [] : GRAPHQL_TRANSPORTS)];

  describe.each(transports)('over %s', (via) => {
    test.each(['private', 'public'])('lets only the right callers at a %s game', async (visibility) => {
      const game = await gameFor(operation, visibility);
      const tryAs = (client: Client) => outcomeOf(invoke(client, via, operation, game.id));

      const strangers = { other: await tryAs(other), nobody: await tryAs(server.anonymous) };
      expect(await owner.read(game)).toEqual(game);

      const reads = method === 'GET' || path.endsWith('/simulations');
      const rules = reads ? READING : /\/(hint|forks)$/.test(path) ? STUDYING : WRITING;
      expect({ ...strangers, owner: await tryAs(owner) }).toEqual(rules[visibility]);
    });

    test('answers alike for a hidden game, a missing one and one of another kind', async () => {
      const ids = [(await gameFor(operation, 'private')).id];
      const kind = kindIn(path);
      if (kind) ids.push((await other.create(kind === 'sokoban' ? 'pacman' : 'sokoban')).id);

      const missing = await problemOf(invoke(other, via, operation, 'no-such-game'));

      expect(missing.code).toBe('NOT_FOUND');
      for (const id of ids) expect(await problemOf(invoke(other, via, operation, id))).toEqual(missing);
    });
  });
});

test.each(OPERATIONS.filter(({ security }) => security.every((scheme) => 'token' in scheme)))(
  '$method $path needs a token, as documented',
  async ({ method, path }) => {
    expect(await outcomeOf(server.anonymous.rest(method, path.replace(/{\w+}/g, '1')))).toBe(
      'UNAUTHENTICATED',
    );
  },
);

test('a bad token is refused even where none is needed', async () => {
  const game = await owner.create('sokoban', { visibility: 'public' });

  expect(await outcomeOf(server.withToken('stale').read(game))).toBe('UNAUTHENTICATED');
});

test.each(STREAM_TRANSPORTS)('going private ends the %s streams of strangers at once', async (via) => {
  const game = await owner.create('sokoban', { visibility: 'public' });
  const own = await owner.watch(game, { via });
  const strangers = [await other.watch(game, { via }), await server.anonymous.watch(game, { via })];

  await owner.patch(`/v1/games/${game.id}`, { visibility: 'private' });
  await owner.move(game, { direction: 'up' });

  for (const stream of strangers) {
    expect(await outcomeOf(stream.completion())).toBe('NOT_FOUND');
    expect(stream.frames).toHaveLength(1);
  }
  expect(await own.until((frame) => frame.revision === 2)).toMatchObject({ state: { moves: 1 } });
});
