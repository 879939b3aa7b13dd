import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { rate } from 'openskill';
import { skillAfterDuel } from '../../src/domain/features/rankings/duel.js';

const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const team = fc.array(fc.record({ mu: between(-20, 80), sigma: between(0.1, 9) }), {
  minLength: 1,
  maxLength: 4,
});

test('a duel changes a skill as OpenSkill does', () => {
  fc.assert(
    fc.property(team, team, fc.constantFrom(1, 2, 3), (own, other, rank) => {
      const { mu, sigma } = rate([own, other], { rank: [rank, 2] })[0][0];

      expect(skillAfterDuel(own, other, (3 - rank) / 2)).toEqual({
        mu: expect.closeTo(mu, 9),
        sigma: expect.closeTo(sigma, 9),
      });
    }),
    { seed: 1, numRuns: 1000 },
  );
});
