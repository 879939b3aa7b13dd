import { describe, expect, test } from '@jest/globals';
import { createGame, loadReplay, textOf, verifyReplay } from 'gridcade/engine';
import { z } from 'gridcade/game';
import { quiz } from '../../support/quiz.js';

function causeOf(call: () => unknown): string {
  try {
    call();
  } catch (error: any) {
    return (error.cause ?? error).message;
  }
  throw new Error('It did not throw');
}

test('timers, joins and departures are in the replay, which proves them', () => {
  const game = createGame(quiz, { seed: 1 });
  game.input({ answer: 2 });
  expect(game.view()).toMatchObject({ status: 'playing', toMove: [], timer: { id: 'round-1', seconds: 20 } });
  expect(game.fireTimer().events).toMatchObject([{ type: 'round', text: 'Round 2' }]);
  expect(game.join()).toMatchObject({ seat: 1, events: [{ type: 'joined', seat: 1 }] });
  game.leave(0, 'absent');
  expect(game.playBot(1)).toEqual({ answer: 1 });
  game.fireTimer();
  game.fireTimer();

  const replay = game.replay();
  expect(replay).toMatchObject({ format: 3, seats: 1, result: { status: 'finished', scores: [2, 1] } });
  expect(replay.inputs.slice(1, 4)).toEqual([
    { tick: 0, timer: 'round-1' },
    { tick: 0, join: 1 },
    { tick: 0, leave: [0], reason: 'absent' },
  ]);
  expect(loadReplay(replay, quiz).view(1)).toEqual(game.view(1));
  expect(game.view().timer).toBeNull();
});

test('a replay with none of them keeps format 2', () => {
  const game = createGame(quiz);
  game.input({ answer: 2 });
  expect(game.replay().format).toBe(2);
});

test.each([
  [{ timer: 'round-2' }, 'The timer round-2 is not running'],
  [{ join: 3 }, 'Seat 3 cannot be added'],
  [{ leave: [2], reason: 'left' }, 'Only a seat that is still in the game can leave'],
  [{ seat: 2, input: { answer: 1 } }, 'It is not the turn of seat 2'],
])('a replay with the forged entry %j is not valid', (entry, cause) => {
  const replay = { ...createGame(quiz, { seats: 2 }).replay(), format: 3, inputs: [entry] };
  expect(verifyReplay(replay, quiz)).toMatchObject({
    valid: false,
    mismatch: expect.stringContaining(cause),
  });
});

test('a join that is refused, and a timer that throws, change nothing', () => {
  const game = createGame(quiz, { rounds: 1 });
  game.input({ answer: 13 });
  const before = [game.view(), game.replay()];

  expect(() => game.join()).toThrow('The last round has begun.');
  expect(causeOf(() => game.fireTimer())).toBe('Unlucky');
  expect([game.view(), game.replay()]).toEqual(before);
});

test.each([
  ['fireTimer', [], { timer: undefined, onTimer: undefined }, 'No timer is running.'],
  ['join', [], { onJoin: undefined }, 'Seat 2 cannot be added'],
  ['join', [], { seats: { min: 1, max: 2 } }, 'Seat 2 cannot be added'],
  ['leave', [2], {}, 'seat: Must be from 0 to 1'],
  ['leave', [0, 'bored'], {}, 'reason'],
  ['playBot', [2], {}, 'seat: Must be from 0 to 1'],
  ['playBot', [0], { legal: undefined, label: undefined }, 'has no bot'],
  ['events', [2], {}, 'seat: Must be from 0 to 1'],
])('%s says why it cannot be done, and changes nothing: %j', (method, args, fields, cause) => {
  const game = createGame({ ...quiz, ...fields }, { seats: 2 });
  const before = game.replay();
  expect(() => game[method](...args)).toThrow(cause);
  expect(game.replay()).toEqual(before);
});

test.each([0, -1, 31 * 24 * 3600])('a move that asks for a timer of %d seconds changes nothing', (then) => {
  const game = createGame(quiz);
  const before = game.view();
  expect(causeOf(() => game.input({ answer: 1, then }))).toBe(
    `timer must run for 0.1 seconds to 30 days, not ${then} seconds`,
  );
  expect(game.view()).toEqual(before);
});

test('a refused move after a timer is taken back to the right state', () => {
  const game = createGame(quiz, { seats: 2 });
  game.input({ answer: 1 });
  game.fireTimer();
  const before = game.view(0);
  expect(() => game.input({ answer: 1, then: 0 })).toThrow();
  expect(game.view(0)).toEqual(before);
});

describe('an event', () => {
  test('with to reaches only those seats, and does not name them', () => {
    const game = createGame(quiz, { seats: 2 });
    const { events } = game.input({ answer: 1 }, { seat: 1 });
    const nothing = { tick: null, seat: null, x: null, y: null, points: null, subject: null };

    expect(events).toEqual([{ type: 'hint', ...nothing, data: { letter: 'k' }, text: '{1} gets a hint' }]);
    expect([game.events(1), game.events(0), game.events()]).toEqual([events, [], []]);
    expect(textOf(events[0], ['Ann', '$& {0}'])).toBe('$& {0} gets a hint');
    expect(textOf({ text: '{0}: {{1} and {{{1}' }, ['Ann', 'Bea'])).toBe('Ann: {1} and {Bea');
  });

  test.each([
    [{ type: 'hint', data: { letter: 'k' }, to: [2] }, {}, 'a list of seats from 0 to 1 for to, not [2]'],
    [{ type: 'round', to: [0] }, { secret: undefined }, 'only in a game with secret: true'],
    [{ type: 'hint', data: { letter: 'kk' } }, {}, 'wrong data.letter'],
    [{ type: 'hint', data: { letter: 1 } }, {}, 'data.letter'],
    [{ type: 'hint' }, {}, 'data.letter'],
    [{ type: 'round', data: 1 }, {}, 'events has no schema'],
    [{ type: 'round', text: 'a'.repeat(1001) }, {}, 'up to 1000 characters for text'],
    [{ type: 'long', data: 'a'.repeat(9000) }, { events: { long: z.string() } }, 'up to 8192 characters'],
  ])('that is wrong names the cause, and its move changes nothing: %#', (event, fields, cause) => {
    const apply = (state, _input, { emit }) => (state.round++, emit(event));
    const game = createGame({ ...quiz, apply, ...fields } as any, { seats: 2 });
    expect(causeOf(() => game.input({ answer: 1 }))).toContain(cause);
    expect(game.view().state).toMatchObject({ round: 1 });
  });

  test('drops the fields of its data that its schema does not declare', () => {
    const apply = (_state, _input, { emit }) => emit({ type: 'hint', data: { letter: 'k', word: 'kite' } });
    expect(createGame({ ...quiz, apply }).input({ answer: 1 }).events[0].data).toEqual({ letter: 'k' });
  });
});

test('a game may begin from a given state, and then has events but no replay', () => {
  const state = { rounds: 3, seconds: 5, round: 3, lucky: 0, points: [4, 1], answered: [0], gone: [] };
  const game = createGame(quiz, { seats: 2 }, { state });
  expect(game.view(1)).toMatchObject({
    toMove: [1],
    legalLabels: ['Answer 1'],
    description: 'Round 3 for 1',
  });
  game.fireTimer();

  expect(game.view().seats).toMatchObject([{ outcome: 'won' }, { outcome: 'lost' }]);
  expect(game.events()).toMatchObject([{ text: 'Round 4' }]);
  expect(state.round).toBe(3);
  expect(() => game.replay()).toThrow('has no replay');
});

test.each([
  [{ onTimer: undefined }, 'onTimer: timer and onTimer need each other'],
  [{ hideTurns: true, secret: false }, 'hideTurns: It needs secret: true'],
  [{ onTimeout: 'bot', legal: undefined }, 'onTimeout: A bot needs legal or bot'],
  [{ botSeconds: -1 }, 'botSeconds: Must be a number from 0 to 60'],
  [{ scoreOrder: 'low' }, 'scoreOrder: Must be highest or lowest'],
  [{ events: { when: z.date() } }, 'events.when: A date schema cannot be served'],
  [{ events: { Loud: null } }, 'events: Must be a list of names in lower_snake'],
  [{ apply: undefined, toMove: undefined, tick() {}, ticksPerSecond: 10 }, 'timer: Is for turn games'],
])('a faulty definition is refused by name: %#', (fields, message) => {
  expect(() => createGame({ ...quiz, ...fields } as any)).toThrow(message);
});
