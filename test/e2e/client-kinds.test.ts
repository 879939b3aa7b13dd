// The client with a studio's kinds. Their types are checked in test/package.
import { describe, expect, test } from '@jest/globals';
import snake from '../../examples/games/snake.js';
import { type AnyGame, Gridcade } from '../../src/sdk/client/index.js';
import { defineGame, z } from '../../src/sdk/game/index.js';
import { withConnected } from '../support/client.js';
import { recorded, signedIn, until } from '../support/live-games.js';
import { useServer } from '../support/test-server.js';
import { flakyProxy } from './flaky-proxy.js';
import { CORRIDOR } from './levels.js';

const Suit = z.enum(['red_heart', 'spade']);
const Card = z.object({ suit: Suit, label: z.string(), marked: z.boolean().optional() }).meta({ id: 'Card' });
const Tree = z.object({
  suit: Suit.optional(),
  get branches() {
    return z.array(Tree);
  },
});
const EVERYTHING = {
  suit: Suit,
  note: z.string().optional(),
  grid: z.array(z.array(Card)),
  letter: z.literal(['A', 'b']),
  byName: z.record(z.string(), Suit),
  either: z.union([Card, z.int()]),
  pair: z.tuple([Suit, z.number()]),
  tree: Tree,
};
const card = { suit: 'red_heart', label: 'Ace of Hearts' } as const;
const move = {
  suit: 'spade',
  grid: [[card], [{ ...card, marked: true }]],
  letter: 'A',
  byName: { Ann: 'red_heart' },
  either: card,
  pair: ['spade', 0.5],
  tree: { branches: [{ suit: 'spade', branches: [] }] },
};

/** Shows the last move, in every way that a schema can be served. */
const showAndTell = defineGame({
  kind: 'show-and-tell-2',
  title: 'Show and Tell',
  setup: z.object({ rounds: z.int().default(3) }),
  input: z.object(EVERYTHING),
  view: z.object({
    last: z.object(EVERYTHING).nullable(),
    slots: z.array(Card.nullable()),
    suits: z.array(Suit.nullable()),
    absent: Card.optional(),
  }),
  events: ['was_shown'],
  start: ({ setup }) => ({ left: setup.rounds, last: null, slots: [null, card], suits: ['spade', null] }),
  legal: () => [move],
  apply(state, input, { emit, refuse }) {
    if (input.note === 'No') return refuse('Not that.');
    Object.assign(state, { last: input, left: state.left - 1 });
    emit({ type: 'was_shown', seat: 0, subject: 'A Card' });
  },
  outcome: ({ left }) => (left > 0 ? null : ['won']),
  score: ({ left }) => 10 - left,
});

const server = useServer({}, [showAndTell, snake]);

/** The live game and its last frame say all that REST says. */
async function expectAsByRest({ api }: Gridcade, live: Awaited<ReturnType<typeof recorded>> & AnyGame) {
  const game = await api.game({ id: live.id });
  const { id, board, state, status, revision, tick, timer, mySeat, toMove, description } = game;
  // A stream ends with its game.
  const { seats } = withConnected(game, expect.any(Boolean));
  const { legalInputs, legalLabels } = game;
  const play = {
    state,
    status,
    revision,
    tick,
    timer,
    seats,
    mySeat,
    toMove,
    legalInputs,
    legalLabels,
    description,
  };
  await until(live, () => live.revision === revision && live.status === status && live.tick === tick);
  const { changes, events, board: keyframe } = live.frames.at(-1);

  expect(live.frames.at(-1)).toEqual({ ...play, gameId: id, changes, events, board: keyframe });
  expect(live).toMatchObject({ ...play, board });
}

describe('a turn game', () => {
  test.each([
    ['its definition', showAndTell],
    ['its name', 'show-and-tell-2'],
  ])('given by %s is the same over the socket as by REST', async (_, given) => {
    const gridcade = await signedIn(server);
    const kind = gridcade.kind(given);
    const live = await recorded(server, kind.watch(await kind.create({ rounds: 1, name: 'Mine' })));
    await expectAsByRest(gridcade, live);
    expect(live).toMatchObject({ tick: null, mySeat: 0, toMove: [0], legalInputs: [move] });

    const { events } = await live.move(live.legalInputs[0]);

    await expectAsByRest(gridcade, live);
    expect(live).toMatchObject({ status: 'won', seats: [{ outcome: 'won', score: 10 }] });
    expect(live.state.last).toEqual(move);
    expect(events).toMatchObject([{ type: 'was_shown', seat: 0, subject: 'A Card' }]);
    expect(live.frames.at(-1).events).toEqual(events);
  });

  test.each([
    [{ note: 'No' }, { code: 'ILLEGAL_MOVE', status: 422, message: 'Not that.' }],
    [{ suit: 'club' }, { code: 'INVALID_INPUT', message: expect.stringContaining('suit') }],
    [{ suit: 7 }, { code: 'INVALID_INPUT', message: expect.stringContaining('suit') }],
    [{ colour: 'red' }, { code: 'INVALID_INPUT', message: expect.stringContaining('colour') }],
  ])('refuses %j, and goes on', async (fault, refusal) => {
    const gridcade = await signedIn(server);
    const live = await recorded(server, gridcade.watch(await gridcade.kind(showAndTell).create()));

    await expect(live.move({ ...move, ...fault })).rejects.toMatchObject(refusal);
    await live.move(move);

    await until(live, () => live.revision === 1);
  });

  test('takes moves made before its first frame, once each and in order, though answers are lost', async () => {
    const proxy = await flakyProxy(server);
    const gridcade = await signedIn(proxy);
    const kind = gridcade.kind(showAndTell);
    proxy.loseAnswerWith('201 Created');
    const game = await kind.create();
    proxy.loseAnswerWith('hasBotStrengths');

    const live = kind.watch(game);
    const moving = Promise.all(['a', 'b'].map((note) => live.move({ ...move, note })));
    await Promise.all([recorded(server, live), moving]);

    expect(proxy.lostAnswers).toBe(2);
    expect((await gridcade.api.games()).items).toMatchObject([
      { revision: 2, state: { last: { note: 'b' } } },
    ]);
  });

  test('is on its leaderboard', async () => {
    const kind = (await signedIn(server, 'Ann')).kind(showAndTell);
    const live = await recorded(server, kind.watch(await kind.create({ ranked: true })));

    await Promise.all([live.move(move), live.move(move), live.move(move)]);

    expect((await kind.leaderboard({ first: 1 })).items).toMatchObject([
      { player: { name: 'Ann' }, score: 10 },
    ]);
  });
});

test('a tick game is steered, and is the same over the socket as by REST', async () => {
  const gridcade = await signedIn(server);
  const kind = gridcade.kind(snake);
  const live = await recorded(server, kind.watch(await kind.create({ size: 20, seed: 1 })));

  expect(await live.move('up')).toEqual({ appliedAtTick: 1, highestSeq: 1 });
  await server.passMs(2000);

  await expectAsByRest(gridcade, live);
  await until(live, () => live.connection === 'closed');
  expect(live).toMatchObject({ status: 'lost', tick: 11, state: { heading: 'up' } });
  expect(live.frames.at(-1).events).toMatchObject([{ type: 'crashed', tick: 11 }]);
});

test.each([
  ['sokoban', CORRIDOR, 'won', (player, game) => player.move(game, { lurd: 'rrr' })],
  ['pacman', { clock: 'stepped', lives: 1 }, 'lost', (player, game) => player.step(game, { ticks: 36_000 })],
  ['xonix', { clock: 'stepped', lives: 1 }, 'lost', (player, game) => player.step(game, { ticks: 36_000 })],
])('the frames of %s are whole, for its player and a spectator', async (kind, setup, status, playToEnd) => {
  const player = await server.guest();
  const game = await player.create(kind, { ...setup, visibility: 'public' });
  const viewers = [new Gridcade({ url: server.url, token: player.token }), new Gridcade({ url: server.url })];
  const lives = await Promise.all(viewers.map((viewer) => recorded(server, viewer.watch(game))));
  const expectAllAsByRest = () => Promise.all(viewers.map((it, index) => expectAsByRest(it, lives[index])));
  await expectAllAsByRest();

  await playToEnd(player, game);

  await expectAllAsByRest();
  expect(lives).toMatchObject([
    { status, mySeat: 0 },
    { status, mySeat: null },
  ]);
});

test('a game of another kind, or of one that is not served, is refused by name', async () => {
  const gridcade = await signedIn(server);
  const game = await gridcade.kind(snake).create();
  const live = gridcade.watch({ ...game, kind: 'chess' });

  expect(() => gridcade.kind('chess').watch(game)).toThrow('This is a game of snake, not of chess.');
  await expect(recorded(server, live)).rejects.toMatchObject({ code: 'KIND_NOT_SERVED' });
});

test('a live game follows its kind through a restart with a new field', async () => {
  const gridcade = await signedIn(await flakyProxy(server));
  const live = await recorded(server, gridcade.watch(await gridcade.kind(snake).create()));

  server.games = [{ ...snake, view: snake.view.extend({ crashed: z.boolean() }) }];
  await server.restart();

  await until(live, () => 'crashed' in live.state);
  expect(live.state.crashed).toBe(false);
});
