import { beforeEach, describe, expect, test } from '@jest/globals';
import type { Client } from '../support/client.js';
import { outcomeOf, problemOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';

const server = useServer();
let ann: Client;
let game;
beforeEach(async () => {
  ann = await server.guest();
  game = await ann.create('pacman', { clock: 'stepped' });
});

/** Nobody moves during the opening and "ready". */
const TICKS_BEFORE_PLAY = 258;

const heldAfter = async (ticks: number) => (await ann.step(game, { ticks })).game.state.pacman.heldDirection;

describe('a new game', () => {
  test('is playing, on the whole maze', () => {
    expect(game).toMatchObject({ status: 'playing', pauseReason: null, revision: 0 });
    expect(game.state).toMatchObject({ tick: 0, phase: 'opening', level: 1, lives: 3, dotsLeft: 244 });
    expect(game.board.map((row) => row.length)).toEqual(Array(36).fill(28));
    expect(game.board.join('').match(/[.o]/g)).toHaveLength(244);
  });

  test('takes its setup', async () => {
    const setup = { startLevel: 5, lives: 1, lastLevel: 6 };

    expect(await ann.create('pacman', setup)).toMatchObject({ setup, state: { level: 5, lives: 1 } });
  });

  test.each([
    [{ lives: 0 }, 'lives'],
    [{ startLevel: 1.5 }, 'startLevel'],
    [{ startLevel: 5, lastLevel: 4 }, 'lastLevel'],
    [{ clock: 'turn' }, 'clock'],
  ])('refuses %j', async (setup, path) => {
    expect(await problemOf(ann.create('pacman', setup))).toMatchObject({
      code: 'INVALID_INPUT',
      errors: [{ path }],
    });
  });
});

describe('time', () => {
  test('passes only on request', async () => {
    await ann.move(game, { direction: 'left' });
    await server.passMs(20_000);

    expect(await ann.read(game)).toMatchObject({ status: 'playing', state: { tick: 0 } });
  });

  test('cannot be paused or resumed', async () => {
    expect(await outcomeOf(ann.pause(game))).toBe('WRONG_CLOCK');
    expect(await outcomeOf(ann.resume(game))).toBe('WRONG_CLOCK');
  });

  test('brings events that account for the score and the board', async () => {
    const { game: after, events } = await ann.step(game, {
      ticks: TICKS_BEFORE_PLAY + 60,
      direction: 'right',
    });

    expect(after).toMatchObject({ revision: 1, state: { tick: TICKS_BEFORE_PLAY + 60, phase: 'play' } });
    expect(after.state.pacman.x).toBeGreaterThan(game.state.pacman.x);
    expect(events.length).toBeGreaterThan(0);
    expect(after.state).toMatchObject({ score: 10 * events.length, dotsLeft: 244 - events.length });
    for (const { type, x, y } of events) {
      expect([type, game.board[y][x], after.board[y][x]]).toEqual(['dot_eaten', '.', ' ']);
    }
  });

  test('gives the same game by a schedule in GraphQL as by separate steps in REST', async () => {
    await ann.step(game, { ticks: 299, direction: 'right' });
    await ann.step(game, { ticks: 50, direction: 'up' });
    const { board, state } = (await ann.step(game, { ticks: 151, direction: 'left' })).game;
    const twin = await ann.create('pacman', { clock: 'stepped' });

    const input = `{
      ticks: 500, direction: RIGHT, schedule: [{atTick: 350, direction: LEFT}, {atTick: 300, direction: UP}]
    }`;
    await ann.graphql(`mutation ($id: ID!) { stepPacman(id: $id, input: ${input}) { __typename } }`, {
      id: twin.id,
    });

    expect(await ann.read(twin)).toMatchObject({ board, state });
  });
});

describe('a move', () => {
  test('acts on the next tick, and is held from then on', async () => {
    await ann.step(game, { ticks: 10 });

    const { game: moved, appliedAtTick } = await ann.move(game, { direction: 'up' });

    expect(appliedAtTick).toBe(11);
    expect(moved.state).toMatchObject({ tick: 10, pacman: { heldDirection: 'none' } });
    expect([await heldAfter(1), await heldAfter(100)]).toEqual(['up', 'up']);
  });

  test('acts exactly on a later atTick', async () => {
    expect(await ann.move(game, { direction: 'up', atTick: 20 })).toMatchObject({ appliedAtTick: 20 });

    expect([await heldAfter(19), await heldAfter(1)]).toEqual(['none', 'up']);
  });

  test('cannot change the past', async () => {
    await ann.step(game, { ticks: 10 });

    expect(await ann.move(game, { direction: 'up', atTick: 3 })).toMatchObject({ appliedAtTick: 11 });
  });

  test('replaces an earlier one for the same tick', async () => {
    await ann.move(game, { direction: 'up', atTick: 5 });
    await ann.move(game, { direction: 'down', atTick: 5 });

    expect(await heldAfter(5)).toBe('down');
  });

  test('is ignored if a higher seq has overtaken it', async () => {
    await ann.move(game, { direction: 'up', seq: 2 });

    const late = await ann.move(game, { direction: 'down', seq: 1 });

    expect(late).toMatchObject({ appliedAtTick: null, game: { revision: 1 } });
    expect(await heldAfter(1)).toBe('up');
    expect(await ann.move(game, { direction: 'left', seq: 2 })).toMatchObject({ appliedAtTick: 2 });
  });

  test('stays pending across a restart, and so does the highest seq', async () => {
    await ann.move(game, { direction: 'up', atTick: 20, seq: 7 });
    await ann.step(game, { ticks: 10, schedule: [{ atTick: 30, direction: 'down' }] });

    await server.restart();

    expect(await ann.move(game, { direction: 'left', seq: 6 })).toMatchObject({ appliedAtTick: null });
    expect([await heldAfter(9), await heldAfter(1), await heldAfter(10)]).toEqual(['none', 'up', 'down']);
  });
});

describe('the end', () => {
  test('stops the steps early, and refuses further play', async () => {
    const { game: over, events } = await ann.step(game, { ticks: 36_000 });

    expect(over).toMatchObject({ status: 'lost', state: { phase: 'over', lives: 0 } });
    expect(events.filter(({ type }) => type === 'life_lost')).toHaveLength(3);
    expect(events.at(-1)).toMatchObject({ type: 'game_over', tick: over.state.tick });
    expect(await outcomeOf(ann.step(game, { ticks: 1 }))).toBe('GAME_OVER');
    expect(await outcomeOf(ann.move(game, { direction: 'up' }))).toBe('GAME_OVER');
  });

  test('still lets the game be renamed', async () => {
    await ann.step(game, { ticks: 36_000 });

    expect(await ann.patch(`/v1/games/${game.id}`, { name: 'RIP' })).toMatchObject({
      name: 'RIP',
      status: 'lost',
    });
  });
});

describe('limits', () => {
  const limit = (text: string) => ({ code: 'LIMIT_EXCEEDED', detail: expect.stringContaining(text) });

  test('36,000 ticks a request', async () => {
    expect(await problemOf(ann.step(game, { ticks: 36_001, direction: 'up' }))).toMatchObject(
      limit('36,000'),
    );

    expect(await heldAfter(1)).toBe('none');
  });

  test('10,000 pending inputs, of which one may still be replaced', async () => {
    const schedule = Array.from({ length: 10_000 }, (_, i) => ({ atTick: 100 + i, direction: 'up' }));
    await ann.step(game, { ticks: 1, schedule });

    expect(await problemOf(ann.move(game, { direction: 'down' }))).toMatchObject(limit('10,000'));
    expect(await ann.move(game, { direction: 'down', atTick: 100 })).toMatchObject({ appliedAtTick: 100 });
  });
});
