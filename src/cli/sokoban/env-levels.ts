import { z } from 'zod';
import { MAX_SEED } from '../../domain/game/engine/implementation.js';
import { MAX_DIFFICULTY } from '../../domain/games/sokoban/generator/grades.js';
import type { Level } from '../../domain/games/sokoban/level.js';
import { MAX_COLLECTION_LEVELS } from '../../domain/games/sokoban/limits.js';
import { STARTER_LEVELS } from '../../domain/games/sokoban/starter.js';
import { OperatorError } from '../../infra/operator-error.js';
import type { Warn } from '../env/environment.js';
import { levelOf } from './generate.js';
import { readLevels } from './read-levels.js';

export const LevelOptions = z.strictObject({
  levels: z
    .union([z.string(), z.array(z.string()).min(1, 'Must name a file')], 'Must be a path, or a list of paths')
    .optional(),
  charset: z.string().optional(),
  generate: z
    .strictObject({
      count: z.int().min(1).max(MAX_COLLECTION_LEVELS),
      difficulty: z.int().min(1).max(MAX_DIFFICULTY).default(1),
      seed: z.int().min(0).max(MAX_SEED).default(1),
    })
    .optional(),
});

/** Returns the levels by their numbers, which run on from file to file. A broken level keeps its number, as on a server. */
export async function loadLevels(
  { levels: files, charset, generate }: z.output<typeof LevelOptions>,
  warn: Warn,
): Promise<Map<number, Level>> {
  if (files !== undefined && generate) throw new OperatorError('Give either levels or generate.');
  if (generate) {
    const { count, seed, difficulty } = generate;
    return numbered(Array.from({ length: count }, (_, index) => levelOf(seed, index + 1, difficulty)));
  }
  if (files === undefined) return numbered(STARTER_LEVELS);

  const all = new Map<number, Level>();
  let before = 0;
  for (const file of [files].flat()) {
    const { levels, rejected } = await readLevels(file, charset, (message) =>
      warn(message.replace(/--(?=charset\.$)/, '')),
    );
    for (const { number, title, board } of levels) all.set(before + number, { title, board });
    before += levels.length + rejected.length;
  }
  return all;
}

function numbered(levels: readonly Level[]): Map<number, Level> {
  return new Map(levels.map((level, index) => [index + 1, level]));
}
