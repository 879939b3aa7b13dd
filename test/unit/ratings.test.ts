import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { NEWCOMER, ratingOf, ratingsAfter } from '../../src/domain/features/rankings/ratings.js';
import type { Skill } from '../../src/domain/game/seating.js';
import { created } from './storage/rows.js';

/** Seat by seat. */
function afterGame(seats: readonly { skill: Skill; rank: number }[]) {
  const current = seats.map(({ skill }, seat) => ({ ...skill, kind: 'race', playerId: `${seat}`, games: 1 }));
  const placings = seats.map(({ rank }, seat) => ({
    playerId: `${seat}`,
    isRated: true,
    rank,
    skill: NEWCOMER,
  }));
  return ratingsAfter([{ ...created('a', { kind: 'race' }), placings: [placings] }], current).ratings;
}

const newcomers = (ranks: number[]) => afterGame(ranks.map((rank) => ({ skill: NEWCOMER, rank })));

test('two who share the first place gain more than the third', () => {
  expect(newcomers([1, 1, 3, 4, 5]).map(ratingOf)).toEqual([1111, 1111, 1032, 979, 927]);
});

test('winning a game of sixteen counts as much as winning a game of two', () => {
  const [winner] = newcomers(Array.from({ length: 16 }, (_, seat) => seat + 1));
  expect([ratingOf(winner), ratingOf(newcomers([1, 2])[0])]).toEqual([1138, 1138]);
});

test('among equals, a better rank never gets less and the same rank gets the same, whoever else plays', () => {
  const skills = fc.record({
    mu: fc.double({ min: -20, max: 80, noNaN: true }),
    sigma: fc.double({ min: 0.5, max: 9, noNaN: true }),
  });
  const ranks = fc.integer({ min: 1, max: 6 });
  const others = fc.array(fc.record({ skill: skills, rank: ranks }), { maxLength: 8 });
  const property = fc.property(
    skills,
    fc.array(ranks, { minLength: 2, maxLength: 8 }),
    others,
    (skill, given, rest) => {
      const equals = given.toSorted().map((rank) => ({ skill, rank }));
      const after = afterGame([...equals, ...rest]);
      for (let seat = 1; seat < equals.length; seat++) {
        const [better, worse] = [after[seat - 1], after[seat]];
        expect(better.sigma).toBeCloseTo(worse.sigma, 9);
        if (equals[seat - 1].rank === equals[seat].rank) expect(better.mu).toBeCloseTo(worse.mu, 9);
        else expect(better.mu).toBeGreaterThan(worse.mu);
      }
    },
  );
  fc.assert(property, { seed: 1 });
});
