import { existsSync } from 'node:fs';
import { MAX_SEED } from '../../domain/game/engine/implementation.js';
import { keyFrom } from '../../domain/game/engine/keyed-random.js';
import type { CollectionLevel } from '../../domain/games/sokoban/files/collection.js';
import { writeCollection } from '../../domain/games/sokoban/files/write-collection.js';
import { generateLevel } from '../../domain/games/sokoban/generator/generate.js';
import { MAX_DIFFICULTY } from '../../domain/games/sokoban/generator/grades.js';
import { MAX_COLLECTION_LEVELS } from '../../domain/games/sokoban/limits.js';
import { OperatorError } from '../../infra/operator-error.js';
import { VERSION } from '../../infra/package-info.js';
import { writeGivenFile } from '../files.js';

export interface GenerateOptions {
  readonly seed: string;
  readonly count: string;
  readonly difficulty?: string;
  readonly out?: string;
}

export async function generateCollection(options: GenerateOptions): Promise<void> {
  const { out } = options;
  const seed = wholeNumber('--seed', options.seed, 0, MAX_SEED);
  const count = wholeNumber('--count', options.count, 1, MAX_COLLECTION_LEVELS);
  const difficulty =
    options.difficulty === undefined
      ? null
      : wholeNumber('--difficulty', options.difficulty, 1, MAX_DIFFICULTY);
  if (out === '') throw new OperatorError('--out must name a file.');
  // Checked first too, as a large collection takes minutes.
  if (out !== undefined && existsSync(out))
    throw new OperatorError(`${out} already exists. Give --out the name of a new file.`);

  const levels = Array.from({ length: count }, (_, index) =>
    levelOf(seed, index + 1, difficulty ?? risingDifficulty(index, count)),
  );
  const command = `gridcade generate --seed ${seed} --count ${count}${difficulty ? ` --difficulty ${difficulty}` : ''}`;
  const text = writeCollection(
    {
      title: `Generated from seed ${seed}`,
      author: `Gridcade ${VERSION}`,
      notes: `Made with ${command}`,
      levels,
    },
    'xsb',
  );
  if (out === undefined) {
    // Unlike a bare write, this ignores a reader that stops early, such as `head`.
    console.log(text.trimEnd());
    return;
  }
  await writeGivenFile(out, text, 'wx');
  console.log(`Wrote ${count} ${count === 1 ? 'level' : 'levels'} to ${out}.`);
}

function wholeNumber(option: string, text: string, min: number, max: number): number {
  if (!/^\d+$/.test(text) || Number(text) < min || Number(text) > max)
    throw new OperatorError(`${option} must be a whole number from ${min} to ${max}, not "${text}".`);
  return Number(text);
}

/** Equal shares of each difficulty. Too few levels for that still start at the first and end at the last. */
function risingDifficulty(index: number, count: number): number {
  if (count >= MAX_DIFFICULTY) return 1 + Math.floor((index * MAX_DIFFICULTY) / count);
  return 1 + Math.round((index * (MAX_DIFFICULTY - 1)) / Math.max(count - 1, 1));
}

export function levelOf(seed: number, number: number, difficulty: number): CollectionLevel {
  const { board } = generateLevel(keyFrom('generate', seed, number), difficulty);
  return {
    number,
    board: [...board],
    title: `Level ${number}`,
    author: null,
    notes: `Difficulty: ${difficulty}`,
  };
}
