import { beforeAll, describe, expect, test } from '@jest/globals';
import { getNamedType, isLeafType } from 'graphql';
import { type Client, GRAPHQL_TRANSPORTS, STREAM_TRANSPORTS } from '../support/client.js';
import { SCHEMA } from '../support/graphql-schema.js';
import { OPERATIONS } from '../support/openapi.js';
import { outcomeOf, problemOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';
import { CORRIDOR } from './levels.js';
import { isStream } from './seats/witness.js';

const server = useServer();
let owner: Client;
let other: Client;
beforeAll(async () => void ([owner, other] = [await server.guest(), await server.guest()]));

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
  moveTurf: [{ direction: 'up' }, '{direction: UP}'],
  stepTurf: [{ ticks: 1 }, '{ticks: 1}'],
  simulateTurf: [{ ticks: 1 }, '{ticks: 1}'],
  simulateSokoban: [{ direction: 'up' }, '{direction: UP}'],
  simulatePacman: [{ ticks: 1 }, '{ticks: 1}'],
  simulateXonix: [{ ticks: 1 }, '{ticks: 1}'],
  hintSokoban: [{ maxMs: 1 }, '{maxMs: 1}'],
  sendInput: [{ seq: 1, input: { direction: 'up' } }, '{seq: 1, input: {direction: "up"}}'],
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

/** With no invite. */
const JOINING = { private: WRITING.private, public: WRITING.private };
/** A game of one seat has no such thing. */
const SEATING = {
  private: { ...WRITING.private, owner: 'FORBIDDEN' },
  public: { ...WRITING.public, owner: 'FORBIDDEN' },
};

/** Whoever might otherwise is refused, until a game of several seats has ended. */
const sealed = (rules: typeof READING): typeof READING =>
  JSON.parse(JSON.stringify(rules).replaceAll('"OK"', '"SEALED"'));

const eachKind = (...names: string[]) =>
  names.flatMap((name) =>
    ['Sokoban', 'Pacman', 'Xonix'].map((kind) =>
      name.replace('Kind', kind).replace('kind', kind.toLowerCase()),
    ),
  );
const under = (rules: typeof READING, names: string[]) =>
  Object.fromEntries(names.map((name) => [name, rules]));

const GAME_RULES = {
  ...under(READING, [
    ...eachKind('kindGame', 'kindTicks', 'kindFrames', 'simulateKind'),
    'game',
    'gameEvents',
    'gameInputs',
    'replay',
    'sokobanGameLurd',
  ]),
  ...under(STUDYING, [...eachKind('forkKindGame'), 'hintSokoban']),
  ...under(WRITING, [
    ...eachKind('moveKind'),
    'stepPacman',
    'stepXonix',
    'undoSokoban',
    'redoSokoban',
    'restartSokoban',
  ]),
  ...under(WRITING, ['updateGame', 'deleteGame', 'pauseGame', 'resumeGame', 'sendInput']),
  ...under(READING, ['turfGame', 'turfTicks']),
  ...under(sealed(READING), ['turfFrames', 'simulateTurf']),
  ...under(sealed(STUDYING), ['forkTurfGame']),
  ...under(WRITING, ['moveTurf', 'stepTurf']),
  ...under(JOINING, ['joinGame']),
  ...under(SEATING, ['startGame', 'leaveGame', 'createRoomCode', 'rematchGame']),
};

const ANYONE = { owner: 'OK', other: 'OK', nobody: 'OK' };
const ANY_PLAYER = { owner: 'OK', other: 'OK', nobody: 'UNAUTHENTICATED' };
/** Both callers here are guests. */
const ACCOUNTS_ONLY = { ...ANY_PLAYER, owner: 'FORBIDDEN', other: 'FORBIDDEN' };
const GUESSING = { ...ANY_PLAYER, owner: 'NOT_FOUND', other: 'NOT_FOUND' };
const OWNER_READS = READING.private;
const OWNER_WRITES = WRITING.private;

const LEVEL = 'level: {collection: "classic", number: 1}';
const level = { collection: 'classic', number: 1 };
const REPLAY = 'a replay';
const IN_REST_ONLY = 'no field';
const CODE = 'a fresh transfer code';

/** All that is not on a game: who may, the call in GraphQL, and the REST body. `$id` is the owner's collection. */
const OTHER_RULES: Record<string, [typeof ANYONE, string, unknown?]> = {
  createGuest: [ANYONE, 'createGuest { token }'],
  me: [ANY_PLAYER, 'me { id }'],
  updateMe: [ANY_PLAYER, 'updateMe { id }'],
  deleteMe: [ANY_PLAYER, 'deleteMe'],
  rotateToken: [ANY_PLAYER, 'rotateToken { token }'],
  exportMe: [ANY_PLAYER, IN_REST_ONLY],
  linkGuest: [ACCOUNTS_ONLY, 'linkGuest(input: {token: "none"}) { id }', { token: 'none' }],
  createTransfer: [ANY_PLAYER, 'createTransfer { code }'],
  redeemTransfer: [ANYONE, 'redeemTransfer(input: {code: $code}) { token }', CODE],
  joinByCode: [GUESSING, 'joinByCode(input: {code: "CCCCCC"}) { id }', { code: 'CCCCCC' }],
  createSokobanGame: [ANY_PLAYER, 'createSokobanGame { id }'],
  createPacmanGame: [ANY_PLAYER, 'createPacmanGame { id }'],
  createXonixGame: [ANY_PLAYER, 'createXonixGame { id }'],
  createTurfGame: [ANY_PLAYER, 'createTurfGame { id }'],
  matchTurf: [ANY_PLAYER, 'matchTurf { id }'],
  turfWaitingMatches: [ANYONE, 'turfWaitingMatches { items { seats } }'],
  sharedGames: [ANY_PLAYER, 'sharedGames { nextCursor }'],
  turfRatings: [ANYONE, 'turfRatings { nextCursor }'],
  games: [ANY_PLAYER, 'games { nextCursor }'],
  kinds: [ANYONE, 'kinds { nextCursor }'],
  openGames: [ANYONE, 'openGames { nextCursor }'],
  liveGames: [ANYONE, 'liveGames { nextCursor }'],
  sokobanLeaderboard: [ANYONE, 'sokobanLeaderboard { nextCursor }'],
  pacmanLeaderboard: [ANYONE, 'pacmanLeaderboard { nextCursor }'],
  xonixLeaderboard: [ANYONE, 'xonixLeaderboard { nextCursor }'],
  playSokobanDaily: [ANY_PLAYER, 'playSokobanDaily { id }'],
  playXonixDaily: [ANY_PLAYER, 'playXonixDaily { id }'],
  sokobanDaily: [ANYONE, 'sokobanDaily { date }'],
  xonixDaily: [ANYONE, 'xonixDaily { date }'],
  verifyReplay: [ANYONE, 'verifyReplay(input: $replay) { valid }', REPLAY],
  importReplay: [ANY_PLAYER, 'importReplay(input: $replay) { id }', REPLAY],
  verifySokobanSolution: [
    ANYONE,
    `verifySokobanSolution(input: {${LEVEL}, lurd: "u"}) { result }`,
    { level, lurd: 'u' },
  ],
  solveSokoban: [ANY_PLAYER, `solveSokoban(input: {${LEVEL}, maxMs: 1}) { result }`, { level, maxMs: 1 }],
  importSokobanCollection: [
    ANY_PLAYER,
    `importSokobanCollection(input: {text: ${JSON.stringify(CORRIDOR.level.text)}}) { id }`,
    CORRIDOR.level.text,
  ],
  sokobanCollections: [ANYONE, 'sokobanCollections { nextCursor }'],
  sokobanCollection: [OWNER_READS, 'sokobanCollection(id: $id) { id }'],
  sokobanCollectionLevels: [OWNER_READS, 'sokobanCollection(id: $id) { levels { nextCursor } }'],
  sokobanCollectionLevel: [OWNER_READS, 'sokobanCollection(id: $id) { level(number: 1) { board } }'],
  sokobanCollectionExport: [OWNER_READS, 'sokobanCollection(id: $id) { export }'],
  deleteSokobanCollection: [OWNER_WRITES, 'deleteSokobanCollection(id: $id)'],
};

test('the tables name every route, resolver and stream, and nothing else', () => {
  const listed = [...Object.keys(GAME_RULES), ...Object.keys(OTHER_RULES)];
  const roots = [SCHEMA.getQueryType(), SCHEMA.getMutationType(), SCHEMA.getSubscriptionType()];

  expect(listed.toSorted()).toEqual(OPERATIONS.map(({ operationId }) => operationId).sort());
  expect(
    roots.flatMap((root) => Object.keys(root.getFields())).filter((name) => !listed.includes(name)),
  ).toEqual([]);
});

const kindIn = (path: string) => /^\/v1\/(\w+)\/games/.exec(path)?.[1];

function gameFor({ path }, visibility: string) {
  const clock = path.endsWith('/steps') ? 'stepped' : undefined;
  const kind = kindIn(path) ?? (path.endsWith('/events') ? 'sokoban' : 'pacman');
  return owner.create(kind, { visibility, clock, ...(kind === 'turf' && { seats: 2, bots: 1 }) });
}

function invoke(client: Client, via: string, { operationId, method, path }, id: string) {
  const [body, input] = INPUTS[operationId] ?? [];
  if (path.endsWith('/ticks')) return client.watch({ kind: kindIn(path), id }, { via });
  if (operationId === 'gameInputs') return client.follow({ id }, { via });
  if (via === 'rest') return client.rest(method, path.replace('{id}', id), body);

  const root = method === 'GET' ? SCHEMA.getQueryType() : SCHEMA.getMutationType();
  const selection = isLeafType(getNamedType(root.getFields()[operationId].type)) ? '' : '{ __typename }';
  const field = `${operationId}(id: $id ${input ? `input: ${input}` : ''}) ${selection}`;
  return client.graphql(`${root.name.toLowerCase()} ($id: ID!) { ${field} }`, { id }, { via });
}

describe.each(ON_A_GAME)('$operationId', (operation) => {
  const { path } = operation;
  const transports = isStream(operation)
    ? STREAM_TRANSPORTS
    : ['rest', ...(FIELDS.includes(operation.operationId) ? [] : GRAPHQL_TRANSPORTS)];

  describe.each(transports)('over %s', (via) => {
    test.each(['private', 'public'])('lets only the right callers at a %s game', async (visibility) => {
      const game = await gameFor(operation, visibility);
      const tryAs = (client: Client) => outcomeOf(invoke(client, via, operation, game.id));

      const strangers = { other: await tryAs(other), nobody: await tryAs(server.anonymous) };
      expect(await owner.read(game)).toEqual(game);

      const rules = GAME_RULES[operation.operationId];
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

describe.each(OPERATIONS.filter((operation) => !ON_A_GAME.includes(operation)))(
  '$operationId',
  ({ operationId, method, path }) => {
    const transports = [
      'rest',
      ...(OTHER_RULES[operationId]?.[1] === IN_REST_ONLY ? [] : GRAPHQL_TRANSPORTS),
    ];

    test.each(transports)('lets only the right callers in over %s', async (via) => {
      const [rules, field, body] = OTHER_RULES[operationId];
      // Their own, since some of these operations end a player or a token.
      const [ann, bob] = [await server.guest(), await server.guest()];
      const onCollection = path.includes('{id}');
      const id = onCollection && (await ann.post('/v1/sokoban/collections', CORRIDOR.level.text)).id;
      const replay =
        body === REPLAY && (await ann.get(`/v1/games/${(await ann.create('pacman')).id}/replay`));
      const variables = onCollection
        ? '($id: ID!)'
        : replay
          ? '($replay: JSON!)'
          : body === CODE
            ? '($code: String!)'
            : '';
      const query = `${method === 'GET' ? 'query' : 'mutation'} ${variables} { ${field} }`;
      const url = path.replace('{id}', id).replace('{number}', '1');
      const tryAs = async (client: Client) => {
        const code = body === CODE && (await ann.post('/v1/players/me/transfer')).code;
        return outcomeOf(
          via === 'rest'
            ? client.rest(method, url, replay || (code ? { code } : body))
            : client.graphql(query, { id, replay, code }, { via }),
        );
      };

      const strangers = { other: await tryAs(bob), nobody: await tryAs(server.anonymous) };

      expect({ ...strangers, owner: await tryAs(ann) }).toEqual(rules);
    });
  },
);

test('another player’s collection is in no list, and its levels cannot be reached by name', async () => {
  const { id } = await owner.post('/v1/sokoban/collections', CORRIDOR.level.text);
  const level = { collection: id, number: 1 };
  const outcomesFor = (client: Client) =>
    Promise.all(
      [
        client.create('sokoban', { level }),
        client.post('/v1/sokoban/solutions', { level }),
        client.post('/v1/sokoban/solutions/verify', { level, lurd: 'r' }),
      ].map(outcomeOf),
    );

  expect(await outcomesFor(owner)).toEqual(['OK', 'OK', 'OK']);
  expect(await outcomesFor(other)).toEqual(['NOT_FOUND', 'NOT_FOUND', 'NOT_FOUND']);
  expect(JSON.stringify(await other.get('/v1/sokoban/collections'))).not.toContain(id);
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
