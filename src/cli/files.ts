import { readFile } from 'node:fs/promises';
import { GridcadeError } from '../domain/model/errors.js';
import type { Collection } from '../domain/sokoban/files/collection.js';
import { readCollection } from '../domain/sokoban/files/read-collection.js';
import { OperatorError } from '../infra/operator-error.js';

export async function readGivenFile(path: string): Promise<Buffer> {
  try {
    return await readFile(path);
  } catch (error) {
    throw new OperatorError(`Cannot read ${path}: ${(error as Error).message}`);
  }
}

/** Reads a file of levels, and reports the broken ones as a compiler would. */
export async function readLevelFile(path: string): Promise<Collection> {
  try {
    const collection = readCollection(await readGivenFile(path));
    for (const { line, number, message } of collection.rejected)
      console.error(`${path}:${line}: level ${number}: ${message}`);
    return collection;
  } catch (error) {
    throw error instanceof GridcadeError ? new OperatorError(`${path}: ${error.message}`) : error;
  }
}
