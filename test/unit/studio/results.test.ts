import { describe, expect, test } from '@jest/globals';
import { createGame, loadReplay, verifyReplay } from 'gridcade/engine';
import { says, scripted } from '../../support/scripted-game.js';

const withBot = { ...scripted, legal: () => [says('open')] };
const inPairs = { ...withBot, team: (seat: number) => seat % 2 };
const together = { ...withBot, team: () => 0 };
const withOnLeave = {
  ...withBot,
  onLeave: ({ gone }, { seat, reason }) => void gone.push(`${seat} ${reason}`),
};

/** A step is a seat that leaves, or what the rules then say, with the scores after a slash. */
function play(definition: any, seats: number, ...steps: (number | string)[]) {
  const game = createGame(definition, { seats });
  for (const step of steps) {
    const [line, scores] = String(step).split(' / ');
    if (typeof step === 'number') game.leave(step);
    else game.input(says(line, scores?.split(' ').map(Number)));
  }
  expect(verifyReplay(game.replay(), definition)).toMatchObject({ valid: true });
  expect(game.clone().view()).toEqual(game.view());
  return game;
}

const resultOf = (game) =>
  game
    .view()
    .seats.map(({ outcome, rank }) => `${outcome ?? 'open'}${rank ?? ''}`)
    .join(' ');

describe('a seat that is decided before the end', () => {
  test.each([
    [
      'a later loss is better',
      ['lost open open open', 'lost open lost open', 'lost won lost lost / 9 0 5 1'],
      'lost4 won1 lost3 lost2',
    ],
    ['an earlier win is better', ['open won open', 'won won lost / 9 0 0'], 'won2 won1 lost3'],
    ['the score breaks a tie', ['lost lost open / 1 2 0', 'lost lost won / 1 2 0'], 'lost3 lost2 won1'],
    ['it is final', ['lost open open', 'won won lost'], 'lost3 won1 lost2'],
    ['it is final if the rules forget it', ['lost open open', 'open open open'], 'lost open open'],
  ])('%s', (_, steps, result) => {
    expect(resultOf(play(scripted, result.split(' ').length, ...steps))).toBe(result);
  });

  test('is not to move by default, and its leaving changes nothing', () => {
    const game = play(scripted, 4, 'lost open open open');
    const before = game.view();
    game.leave(0);
    expect(game.view()).toEqual(before);
    expect(before).toMatchObject({ status: 'playing', toMove: [1, 2, 3] });
  });

  test('gains nothing when the others leave', () => {
    expect(resultOf(play(withBot, 3, 'lost open open', 1))).toBe('lost2 lost3 won1');
  });
});

describe('a forfeit', () => {
  test.each([
    ['gives the last seat the win', scripted, [1], 'won1 lost2'],
    ['draws a game that has no bot to go on with', scripted, [1], 'drawn1 lost3 drawn1'],
    ['gives no win in a co-operative game', { ...scripted, team: () => 0 }, [1], 'drawn1 lost2'],
    [
      'loses a game with no bot for the leaver’s team',
      { ...scripted, team: (seat) => seat % 2 },
      [1],
      'won1 lost4 won1 lost3',
    ],
    [
      'draws that game between the other teams',
      { ...scripted, team: (seat) => seat % 3 },
      [0],
      'lost4 drawn1 drawn1 lost3',
    ],
    ['lets a co-operative game go on with a bot', together, [1], 'open lost'],
    ['leaves that game to be lost', together, [1, 'lost lost'], 'lost1 lost2'],
    ['gives a partner nothing of the bot’s win', together, [1, 'lost won'], 'lost1 lost2'],
    ['lets a team play on', inPairs, [1], 'open lost open open'],
    ['lets that team win, but not the leaver', inPairs, [1, 'lost won lost won'], 'lost2 lost4 lost2 won1'],
    ['gives the win to the one team that is left', inPairs, [1, 3], 'won1 lost4 won1 lost3'],
    ['passes the bot’s win to the best seat', withBot, [0, 'won lost lost / 9 2 5'], 'lost3 lost2 won1'],
    [
      'draws it between two that are equal',
      withBot,
      [0, 'won lost lost lost / 9 5 5 1'],
      'lost4 drawn1 drawn1 lost3',
    ],
    [
      'passes it to no seat that was out',
      withBot,
      [0, 'open lost open open / 0 9', 'won lost lost lost / 0 9 1 2'],
      'lost4 lost3 lost2 won1',
    ],
  ])('%s', (_, definition, steps, result) => {
    expect(resultOf(play(definition, result.split(' ').length, ...steps))).toBe(result);
  });

  test('of the last player is never a win', () => {
    expect(resultOf(play(together, 2, 0, 1))).toBe('lost2 lost1');
  });

  test.each([
    ['a co-operative game', together, [1], 'won1 lost2'],
    ['a game that the leaver’s bot tops', withBot, [0, 'won lost lost / 9 2 5'], 'lost3 lost2 lost1'],
  ])('that release 1.1.0 logged keeps its result in %s', (_, definition: any, steps, result) => {
    const seats = result.split(' ').length;
    const { result: claimed, ...file } = play(definition, seats, ...steps).replay() as any;
    for (const entry of file.inputs) delete entry.reason;
    const outcomes = result.split(' ').map((it) => it.slice(0, -1));
    const old = {
      ...file,
      format: 2,
      result: { ...claimed, status: 'finished', outcomes },
    };
    expect(resultOf(loadReplay(old, definition))).toBe(result);
  });
});

describe('with onLeave', () => {
  test('nothing is forfeited, the seat has no more turns, and the rules decide', () => {
    const game = play(withOnLeave, 2);
    game.leave(1, 'timeout');
    expect(game.view()).toMatchObject({
      status: 'playing',
      toMove: [0],
      state: { gone: ['1 timeout'] },
      seats: [{ left: false }, { left: true, leftReason: 'timeout', outcome: null }],
    });
    game.input(says('lost won'));
    expect(resultOf(game)).toBe('lost2 won1');
  });

  test('a game that everyone has left is drawn', () => {
    expect(resultOf(play(withOnLeave, 2, 0, 1))).toBe('drawn1 drawn1');
  });
});

test('with the lowest score best, ranks turn round', () => {
  const golf = { ...scripted, scoreOrder: 'lowest' };
  expect(resultOf(play(golf, 3, 'won lost lost / 1 7 3'))).toBe('won1 lost3 lost2');
});
