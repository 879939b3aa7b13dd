import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { applyPatch, patchBetween } from '../../src/domain/common/patch.js';

const overTheWire = (value: unknown) => JSON.parse(JSON.stringify(value));

/** Few keys and values, so that two of them often have the same shape. */
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(0, 1, NaN, '', 'a', true, null),
    fc.array(fc.option(tie('value'), { nil: undefined }), { maxLength: 2 }),
    fc
      .array(fc.tuple(fc.constantFrom('a', '0', '__proto__'), fc.option(tie('value'), { nil: undefined })), {
        maxLength: 2,
      })
      .map(Object.fromEntries),
  ),
}));

test('patches lead to the same JSON as the values themselves', () => {
  fc.assert(
    fc.property(fc.array(value, { minLength: 2 }), (values) => {
      let held: unknown;
      for (const [index, next] of values.entries()) {
        held = applyPatch(held, overTheWire(patchBetween(values[index - 1], next)));
        expect(JSON.stringify(held)).toBe(JSON.stringify(next));
      }
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test.each([
  [{ a: 1, b: [{ x: 1 }, { x: 2 }] }, { a: 1, b: [{ x: 1 }, { x: 3 }] }, { b: { 1: { x: 3 } } }],
  [{ a: [1] }, { a: [1] }, {}],
  [{ a: [1] }, { a: [1, 2] }, { a: [[1, 2]] }],
  [{ a: 1 }, { a: 1, b: 2 }, [{ a: 1, b: 2 }]],
])('the patch from %j to %j is %j', (before, after, patch) => {
  expect(patchBetween(before, after)).toEqual(patch);
});
