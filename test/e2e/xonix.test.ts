import { beforeEach, expect, test } from '@jest/globals';
import { type Client, STREAM_TRANSPORTS } from '../support/client.js';
import { outcomeOf, problemOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';

const server = useServer();
let ann: Client;
beforeEach(async () => {
  ann = await server.guest();
});

const BALL = { kind: 'ball', period: 120 };
/** One cut straight down clears it. */
const EASY = { width: 9, height: 5, targetPercent: 10, enemies: [BALL] };

test('a game starts on the standard stages, with a seed that gives the same game again', async () => {
  const game = await ann.create('xonix');
  const again = await ann.create('xonix', game.setup);

  expect(game).toMatchObject({
    status: 'paused',
    setup: { startStage: 1, lives: 3 },
    state: { stageCount: 10 },
  });
  expect(game.board).toHaveLength(45);
  expect(again.state).toEqual(game.state);
  expect((await ann.create('xonix')).setup.seed).not.toBe(game.setup.seed);
});

test.each(STREAM_TRANSPORTS)(
  'a live game over %s gets a keyframe with each stage, and ends won',
  async (via) => {
    const game = await ann.create('xonix', { seed: 1, stages: [EASY, { ...EASY, width: 11 }] });
    const stream = await ann.watch(game, { via });
    await ann.move(game, { direction: 'down' });
    await ann.move(game, { direction: 'down', atTick: 20 });

    await server.passTicks(60);
    await stream.completion();

    const won = await ann.read(game);
    expect(won).toMatchObject({ status: 'won', state: { stage: 2, lives: 5 } });
    expect(stream.board).toEqual(won.board);
    expect(stream.frames.filter(({ board }) => board).map(({ board }) => board[0].length)).toEqual([9, 11]);
    expect(stream.events.at(-1).type).toBe('game_over');
  },
);

test('a stepped game goes on after a restart as if there had been none', async () => {
  const input = { clock: 'stepped', seed: 5, startStage: 4, lives: 9 };
  const [broken, whole] = [await ann.create('xonix', input), await ann.create('xonix', input)];
  const expected = await ann.step(whole, { ticks: 5000, direction: 'down' });
  await ann.step(broken, { ticks: 4000, direction: 'down' });

  await server.restart();

  const { game } = await ann.step(broken, { ticks: 1000 });
  expect([game.board, game.state]).toEqual([expected.game.board, expected.game.state]);
});

test('GraphQL takes custom enemies', async () => {
  const { createXonixGame } = await ann.graphql(`mutation {
    createXonixGame(input: { stages: [{ enemies: [{ movement: WANDER, terrain: OPEN, period: 8 }] }] }) {
      setup { stages { width enemies { kind movement } } }
      state { enemies { kind period } }
    }
  }`);

  expect(createXonixGame).toEqual({
    setup: { stages: [{ width: 45, enemies: [{ kind: null, movement: 'WANDER' }] }] },
    state: { enemies: [{ kind: 'CUSTOM', period: 8 }] },
  });
});

test.each([
  [{ stages: [EASY, { ...EASY, width: 4 }] }, 'stages.1.width', />=5/],
  [{ stages: [{ enemies: [{ kind: 'chaser', period: 9 }] }] }, 'stages.0.enemies', /needs a ball/],
  [
    { stages: [{ width: 5, height: 5, enemies: Array(7).fill(BALL) }] },
    'stages.0.enemies',
    /7 enemies .* 6 cells/,
  ],
  [
    { stages: [{ enemies: [{ ...BALL, terrain: 'land' }] }] },
    'stages.0.enemies.0',
    /either kind, or movement/,
  ],
  [{ stages: [{ enemies: [BALL, { movement: 'chase', period: 9 }] }] }, 'stages.0.enemies.1', /either kind/],
  [{ stages: [EASY], startStage: 2 }, 'startStage', /not that many stages/],
  [{ stages: [] }, 'stages', />=1/],
])('%j is refused at %s', async (input, path, reason) => {
  expect(await problemOf(ann.create('xonix', input))).toMatchObject({
    code: 'INVALID_INPUT',
    errors: [{ path, message: expect.stringMatching(reason) }],
  });
});

test('101 stages are over the limit', async () => {
  expect(await outcomeOf(ann.create('xonix', { stages: Array(101).fill(EASY) }))).toBe('LIMIT_EXCEEDED');
});
