import { GridcadeError } from '../../domain/common/errors.js';
import { OperatorError } from '../../infra/operator-error.js';
import { type DecodedCollection, readLevelFile } from '../../modules/games/sokoban/workers/level-file.js';
import { readGivenFile } from '../files.js';

/** Reads a file of levels, and reports the broken ones as a compiler would. */
export async function readLevels(
  path: string,
  charset?: string,
  warn: (message: string) => void = console.error,
): Promise<DecodedCollection> {
  try {
    const collection = readLevelFile(await readGivenFile(path), charset);
    // Only a guess at a legacy encoding is worth a look.
    if (charset === undefined && !/^(?:ascii|utf-)/.test(collection.encoding ?? ''))
      warn(`${path}: read as ${collection.encoding ?? ''}. If that is wrong, give --charset.`);
    for (const { line, number, message } of collection.rejected)
      warn(`${path}:${line}: level ${number}: ${message}`);
    return collection;
  } catch (error) {
    throw error instanceof GridcadeError ? new OperatorError(`${path}: ${error.message}`) : error;
  }
}
