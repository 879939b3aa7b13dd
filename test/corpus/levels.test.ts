import { describe, expect, it } from '@jest/globals';
import { readCollection } from '../../src/domain/sokoban/files/read-collection.js';
import { EXPORT_FORMATS, writeCollection } from '../../src/domain/sokoban/files/write-collection.js';
import { collectionOf, type ExpectedLevel, LEVEL_FILES } from './corpus.js';

const isBroken = ({ flags = [] }: ExpectedLevel) =>
  flags.some((flag) => /^(open|players=|boxGoalMismatch|noBoxes)/.test(flag));
const count = (board: string[], symbols: RegExp) => board.join('').match(symbols)?.length ?? 0;

describe.each(LEVEL_FILES)('$name', ({ name, levelCount, totalBoxes, levels: expected }) => {
  const collection = collectionOf(name);
  const { levels, rejected } = collection;
  const broken = expected.filter(isBroken);

  it('has its levels and boxes, and only the broken levels are rejected', () => {
    const boxes = [
      ...levels.map(({ board }) => count(board, /[$*]/g)),
      ...broken.map((level) => level.boxes),
    ];
    expect(rejected.map(({ number }) => number)).toEqual(broken.map(({ n }) => n));
    expect(levels.length + rejected.length).toBe(levelCount);
    expect(boxes.reduce((sum, more) => sum + more)).toBe(totalBoxes);
  });

  it('has the sizes, titles and authors', () => {
    const found = new Map(levels.map((level) => [level.number, level]));
    for (const { n, width, height, boxes, goals, title, author } of expected.filter(
      (one) => !isBroken(one),
    )) {
      const { board, ...credits } = found.get(n)!;
      expect({
        ...credits,
        width: board[0].length,
        height: board.length,
        boxes: count(board, /[$*]/g),
        goals: count(board, /[.*+]/g),
      }).toMatchObject({
        number: n,
        width,
        height,
        boxes,
        goals,
        ...(title && { title }),
        ...(author && { author }),
      });
    }
  });

  it.each(EXPORT_FORMATS)('survives an export as %s', (format) => {
    expect(readCollection(writeCollection(collection, format))).toEqual({
      ...collection,
      levels: levels.map((level, index) => ({ ...level, number: index + 1 })),
      rejected: [],
    });
  });
});
