import { describe, expect, test } from '@jest/globals';
import { createGame, loadReplay } from 'gridcade/engine';
import { defineGame, z } from 'gridcade/game';
import { goofspiel, nim } from '../../../bench/lib/bot-games.js';
import connectFour from '../../../examples/games/connect-four.js';
import hearts from '../../../examples/games/hearts.js';
import { liarsDice } from '../../../examples/games/liars-dice.js';
import { KeyedRandom, keyFrom } from '../../../src/domain/game/engine/keyed-random.js';

// Effort is counted in playouts, so the machine's speed makes no difference. bench/bots.js plays many more games.

const range = (length: number) => [...Array(length).keys()];
const isOver = ({ status }) => status !== 'playing';

/** Returns the bot's seat at the end of each game against random players. */
function againstRandom(definition: any, games: number, effort: object, { setup = {}, stops = isOver } = {}) {
  return range(games).map((seed) => {
    const game = createGame(definition, { ...setup, seed });
    const [own, random] = [seed % game.view().seats.length, new KeyedRandom(keyFrom(seed))];
    while (!stops(game.view())) {
      const seat = game.view().toMove.find((it) => it !== own) ?? own;
      const { legalInputs } = game.view(seat);
      if (seat === own) game.playBot(seat, effort);
      else game.input(legalInputs[random.pick(legalInputs.length)], { seat });
    }
    return game.view().seats[own];
  });
}

const count = (seats: { outcome: unknown }[], outcome: string) =>
  seats.filter((it) => it.outcome === outcome).length;

describe('never peeks', () => {
  /** Seat 0 hides a number, or else the game draws one. Seat 1 then guesses it. */
  const guess = defineGame({
    kind: 'guess',
    title: 'Guess',
    seats: { min: 2, max: 2 },
    setup: z.object({ draws: z.boolean() }),
    input: z.object({ face: z.int() }),
    view: z.object({}),
    start: ({ setup, random }) => ({ hidden: setup.draws ? random.pick(6) : -1, guess: -1 }),
    toMove: ({ hidden }) => [hidden < 0 ? 0 : 1],
    legal: () => range(6).map((face) => ({ face })),
    apply: (state, { face }, { seat }) => void (state[seat === 0 ? 'hidden' : 'guess'] = face),
    outcome: ({ hidden, guess }) => (guess < 0 ? null : guess === hidden ? ['lost', 'won'] : ['won', 'lost']),
  });
  const resample = (state, _seat, random) => ({ ...state, hidden: random.pick(6) });

  /** For each of some seeds of the bot, its guesses in games that differ only in what is hidden. */
  function guessesIn(definition: any, draws: boolean) {
    return range(8).map((seed) =>
      range(12).map((world) => {
        const game = createGame(definition, { draws, seed: world });
        if (!draws) game.input({ face: world % 6 });
        return game.playBot(1, { seed, playouts: 40 })?.face;
      }),
    );
  }

  describe.each([
    ['a hidden draw', true],
    ['a hidden move', false],
  ])('at %s', (_, draws) => {
    test.each([
      {},
      { secret: true },
      { secret: true, hideTurns: true },
      { resample },
      { secret: true, resample },
    ])('with %p', (fields) => {
      const guesses = guessesIn({ ...guess, ...fields }, draws);
      expect(guesses.map((ofSeed) => new Set(ofSeed).size)).toEqual(Array(8).fill(1));
      expect(new Set(guesses.flat()).size).toBeGreaterThan(2);
    });
  });

  test('but sees the true state if that hides nothing', () => {
    const game = createGame({ ...guess, secret: false }, { draws: false, seed: 1 });
    game.input({ face: 4 });
    expect(game.playBot(1, { playouts: 100 })).toEqual({ face: 4 });
  });

  test('at a later draw, even then', () => {
    const apply = (state, { face }, { random }) =>
      void Object.assign(state, { guess: face, hidden: random.pick(6) });
    expect(new Set(guessesIn({ ...guess, secret: false, apply }, true)[0]).size).toBe(1);
  });

  test('at a state that a test has given it', () => {
    const guesses = range(6).map((hidden) =>
      createGame(guess, { draws: true }, { state: { hidden, guess: -1 } }).playBot(1, {
        seed: 1,
        playouts: 40,
      }),
    );
    expect(guesses).toEqual(Array(6).fill(guesses[0]));
  });

  test('at how many hidden moves there have been', () => {
    const toMove = () => [0, 1];
    const guesses = range(4).map((moves) => {
      const game = createGame({ ...guess, secret: true, hideTurns: true, toMove }, { draws: true, seed: 1 });
      for (const face of range(moves)) game.input({ face }, { seat: 0 });
      return game.playBot(1, { seed: 1, playouts: 40 });
    });
    expect(guesses).toEqual(Array(4).fill(guesses[0]));
  });

  test('and uses what only its own events have told it', () => {
    const apply = (state, input, context) => {
      guess.apply?.(state, input, context);
      context.emit({ type: 'hint', to: [1], points: state.hidden });
    };
    const game = createGame({ ...guess, secret: true, events: ['hint'], apply }, { draws: false, seed: 1 });
    game.input({ face: 2 });
    expect(game.playBot(1, { playouts: 100 })).toEqual({ face: 2 });
  });
});

describe('beats random players', () => {
  test.each([
    ['Nim', nim, 20, 300],
    ['Connect Four', connectFour, 6, 150],
    ['Liar’s Dice', liarsDice, 6, 150],
  ])('at %s', (_, definition, games, playouts) => {
    expect(count(againstRandom(definition, games, { playouts }), 'won')).toBe(games);
  });

  test('at Goofspiel, where both bid at once and nothing is resampled', () => {
    const seats = againstRandom(goofspiel, 40, { playouts: 400 });
    expect(count(seats, 'won') / (40 - count(seats, 'drawn'))).toBeGreaterThanOrEqual(0.7);
  });

  test('at Hearts, by the score of a game that is too long to play out', () => {
    const stops = ({ seats }) => seats.some(({ score }) => score > 0);
    const seats = againstRandom(hearts, 8, { playouts: 80 }, { stops });
    expect(seats.reduce((sum, { score }) => sum + Number(score), 0) / 8).toBeLessThanOrEqual(3.5);
  });

  test('more often with each strength', () => {
    const losses = ['easy', 'medium', 'hard'].map((strength) => {
      const playouts = { easy: 30, medium: 150, hard: 400 }[strength];
      return count(againstRandom(nim, 60, { strength, playouts }), 'lost');
    });
    expect(losses).toEqual([...new Set(losses)].sort((a, b) => b - a));
  });
});

describe('copes with', () => {
  /** Each turn a seat names a number, and gets more points the nearer that is to 200. */
  const aim = defineGame({
    kind: 'aim',
    title: 'Aim',
    seats: { min: 2, max: 4 },
    input: z.object({ spot: z.int() }),
    view: z.object({ last: z.int() }),
    start: ({ seats }) => ({ last: 0, turns: 0, points: Array<number>(seats).fill(0) }),
    toMove: ({ turns, points }) => [turns % points.length],
    legal: () => range(300).map((spot) => ({ spot })),
    apply(state, { spot }, { seat }) {
      state.points[seat] -= Math.abs(spot - 200);
      Object.assign(state, { last: spot, turns: state.turns + 1 });
    },
    outcome: () => null,
    score: ({ points }, seat) => points[seat],
  });

  test('hundreds of legal moves in a long game, whose past it need not go over again', () => {
    const game = createGame(aim, { seed: 1 });
    for (const turn of range(60)) game.input({ spot: turn });
    const misses = range(8).map(() => {
      const { spot = 0 } = game.playBot(0, { playouts: 400 }) ?? {};
      game.input({ spot: 0 });
      return Math.abs(spot - 200);
    });
    expect(Math.max(...misses.slice(3))).toBeLessThan(50);
  });

  test('teams: it gives to its partner and not to itself', () => {
    const gifts = {
      ...aim,
      team: (seat) => seat % 2,
      legal: () => range(4).map((spot) => ({ spot })),
      apply: (state, { spot }, { seat }) =>
        void ((state.points[spot] += spot === seat ? 1 : 5), state.turns++),
    };
    const moves = range(10).map((seed) =>
      createGame(gifts, { seats: 4, seed }).playBot(0, { playouts: 2000 }),
    );
    expect(moves).toEqual(Array(10).fill({ spot: 2 }));
  });

  test('a timer that decides the game, while seats may move without end', () => {
    const vote = {
      ...aim,
      toMove: ({ turns }) => (turns === 0 ? [0] : [1]),
      legal: () => range(5).map((spot) => ({ spot })),
      apply: (state, { spot }, { seat }) =>
        void (seat === 0 && Object.assign(state, { last: spot, turns: 1 })),
      timer: () => ({ id: 'vote', seconds: 10 }),
      onTimer: (state) => void (state.turns = 2),
      outcome: ({ turns, last }) => (turns < 2 ? null : last === 3 ? ['won', 'lost'] : ['lost', 'won']),
    };
    expect(createGame(vote, { seed: 1 }).playBot(0, { playouts: 50 })).toEqual({ spot: 3 });
  });

  test('a threat that it must block', () => {
    const game = createGame(connectFour, { seed: 1 });
    for (const column of [6, 0, 6, 0, 6]) game.input({ column });
    expect(game.playBot(1, { playouts: 1000 })).toEqual({ column: 6 });
  });
});

test('a seed and a count of playouts give the same move again, also from a replay', () => {
  const game = createGame(goofspiel, { seed: 3 });
  for (const card of [1, 2, 3]) game.input({ card });
  const movesOf = (open: () => any) => range(10).map((seed) => open().playBot(1, { seed, playouts: 10 }));

  expect(movesOf(() => game.clone())).toEqual(movesOf(() => loadReplay(game.replay(), goofspiel)));
  expect(new Set(movesOf(() => game.clone()).map(({ card }) => card)).size).toBeGreaterThan(1);
});
