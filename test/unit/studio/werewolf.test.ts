import { describe, expect, test } from '@jest/globals';
import { createGame, verifyReplay } from 'gridcade/engine';
import werewolf from '../../../examples/games/werewolf.js';

const ROLES = { W: 'wolf', S: 'seer', V: 'villager' };

/** A letter for each seat's role, which is small if the seat is dead. */
function village(letters: string, phase: 'night' | 'talk' | 'vote' = 'night') {
  const roles = [...letters].map((letter) => ROLES[letter.toUpperCase()]);
  const living = [...roles.keys()].filter((seat) => letters[seat] in ROLES);
  const state = { phase, roles, living, targets: roles.map(() => null) };
  return createGame(werewolf, { seats: roles.length, seed: 1 }, { state });
}

/** Takes each voter's target. */
function choose(game, targets: Record<number, number>) {
  for (const [seat, target] of Object.entries(targets)) game.input({ target }, { seat: Number(seat) });
  return game;
}

const logOf = (game, seat: number | null) => game.events(seat).map(({ text }) => text);
const outcomesOf = (game) => game.view().seats.map(({ outcome }) => outcome);

test.each([
  [4, 1],
  [6, 1],
  [7, 2],
  [10, 2],
])('a village of %i has a seer and %i wolves', (seats, wolves) => {
  const game = createGame(werewolf, { seats });
  const roles = game.view().seats.map(({ seat }) => game.view(seat).state.roles[seat]);
  const countOf = (role: string) => roles.filter((it) => it === role).length;
  expect([countOf('seer'), countOf('wolf')]).toEqual([1, wolves]);
});

test('a seat knows its own role and those of the dead, and a wolf knows the other', () => {
  const game = village('WWSVVVv');
  const knownTo = (seat) => game.view(seat).state.roles.map((role) => role?.[0] ?? '?');
  expect([0, 2, null].map((seat) => knownTo(seat).join(''))).toEqual(['ww????v', '??s???v', '??????v']);
});

test('everyone learns every role when the game is over', () => {
  const game = choose(village('WSVV', 'vote'), { 1: 0 });
  game.fireTimer();
  expect(game.view(null).state.roles).toEqual(['wolf', 'seer', 'villager', 'villager']);
});

test('the timer leads from phase to phase', () => {
  const game = village('WSVV');
  const timers = [game.view().timer];
  while (timers.length < 4) {
    game.fireTimer();
    timers.push(game.view().timer);
  }
  expect(timers.map((timer) => `${timer!.id} ${timer!.seconds}`).join()).toBe(
    'night 30,talk 90,vote 20,night 30',
  );
});

describe('at night', () => {
  test('only the living wolves hear the wolves, and only the seer learns what she saw', () => {
    const game = village('WWSVVVVw');
    game.input({ say: 'The baker?' }, { seat: 0 });
    choose(game, { 1: 3, 2: 0 });

    for (const wolf of [0, 1]) expect(logOf(game, wolf)).toEqual(['{0}: The baker?', '{1} chooses {3}']);
    expect(game.events(2)).toMatchObject([{ type: 'saw', data: { target: 0, isWolf: true } }]);
    for (const other of [3, 7, null]) expect(game.events(other)).toEqual([]);
  });

  test('a seat sees its own choice, and a living wolf also that of the other', () => {
    const game = choose(village('WWSVVVVw'), { 1: 3, 2: 0 });
    const seenBy = (seat) =>
      game
        .view(seat)
        .state.targets.map((target) => target ?? '-')
        .join('');
    expect([0, 2].map(seenBy)).toEqual(['-3------', '--0-----']);
    for (const other of [3, 7, null]) expect(seenBy(other)).toBe('--------');
  });

  test('nothing changes for a villager, even when all have chosen, until the timer runs out', () => {
    const game = village('WSVVV');
    const before = game.view(2);
    choose(game, { 0: 3, 1: 2 });
    expect(game.view(2)).toEqual(before);

    game.fireTimer();
    expect(logOf(game, 2)).toEqual(['{3} is eaten, and was a villager', 'The village wakes']);
  });

  test('wolves who disagree eat one of their two choices', () => {
    const game = choose(village('WWSVVVV'), { 0: 3, 1: 4 });
    expect(game.fireTimer().events[0]).toMatchObject({ type: 'died' });
    expect(game.view().state.living.filter((seat) => [3, 4].includes(seat))).toHaveLength(1);
  });

  test.each([
    ['a villager', 3, { say: 'Hello?' }, 'not the turn'],
    ['a seer who talks', 2, { say: 'Hello?' }, 'Only the wolves'],
    ['a wolf as the victim', 0, { target: 1 }, 'cannot choose'],
    ['a dead victim', 0, { target: 6 }, 'cannot choose'],
    ['a seat that does not exist', 0, { target: 9 }, 'cannot choose'],
    ['an empty move', 0, {}, 'Say something'],
    ['two moves in one', 0, { say: 'Him', target: 3 }, 'not both'],
  ])('%s is refused', (_, seat, input, message) => {
    expect(() => village('WWSVVVv').input(input, { seat })).toThrow(message);
  });
});

describe('by day', () => {
  test('the living talk to everyone, and nobody has to move', () => {
    const game = village('WSVVv', 'talk');
    game.input({ say: 'Not me' }, { seat: 0 });

    expect(game.events()).toMatchObject([{ type: 'said', seat: 0, data: { words: 'Not me' } }]);
    expect(game.view(2).legalInputs).toEqual([]);
    expect(() => game.input({ say: 'It was him' }, { seat: 4 })).toThrow('not the turn');
  });

  test.each([
    ['the most votes hang a seat', { 0: 2, 1: 2, 2: 0 }, [0, 1, 3, 4]],
    ['a tie spares everyone', { 0: 2, 2: 0 }, [0, 1, 2, 3, 4]],
    ['so does silence', {}, [0, 1, 2, 3, 4]],
  ])('%s', (_, votes, living) => {
    const game = choose(village('WSVVV', 'vote'), votes);
    game.fireTimer();
    expect(game.view().state.living).toEqual(living);
  });

  test('a vote is final', () => {
    expect(() => choose(choose(village('WSVV', 'vote'), { 1: 0 }), { 1: 2 })).toThrow('cannot choose');
  });
});

test.each([
  ['the village wins, with its dead', 'vote', { 1: 0 }, ['lost', 'won', 'won', 'won']],
  ['a wolf wins when one other is left', 'night', { 0: 1 }, ['won', 'lost', 'lost', 'lost']],
] as const)('%s', (_, phase, targets, outcomes) => {
  const game = choose(village('WSVv', phase), targets);
  game.fireTimer();
  expect(outcomesOf(game)).toEqual(outcomes);
});

describe('a leaver', () => {
  test('dies once, and the night goes on', () => {
    const game = choose(village('WSVVVv'), { 0: 2 });
    for (const seat of [2, 5]) game.leave(seat);
    expect(game.view()).toMatchObject({ status: 'playing', timer: { id: 'night' } });

    game.fireTimer();
    expect(logOf(game, null)).toEqual(['{2} has left, and was a villager', 'The village wakes']);
  });

  test('who is the last wolf gives the village the game, and the replay proves it', () => {
    const game = createGame(werewolf, { seed: 2 });
    const wolf = [0, 1, 2, 3].find((seat) => game.view(seat).state.roles[seat] === 'wolf')!;
    game.fireTimer();
    game.leave(wolf);

    expect(outcomesOf(game)).toEqual([0, 1, 2, 3].map((seat) => (seat === wolf ? 'lost' : 'won')));
    expect([game.replay().format, verifyReplay(game.replay(), werewolf).valid]).toEqual([3, true]);
  });
});
