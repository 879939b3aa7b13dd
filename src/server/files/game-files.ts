import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Jiti } from 'jiti';
import { OperatorError } from '../../infra/operator-error.js';
import * as engine from '../../sdk/engine/index.js';
import * as game from '../../sdk/game/index.js';
import { describeThrown } from './describe-thrown.js';
import { isOwnSource, readSource } from './source-files.js';

/** Where a definition came from, which is enough to load it again in another thread. */
export interface Origin {
  /** The path as the user gave it, for messages. */
  readonly file: string;
  readonly absolutePath: string;
  /** Its index among the file's definitions. */
  readonly index: number;
}

const LOADER_OPTIONS = {
  fsCache: false,
  interopDefault: false,
  // So that a game needs no installation beside it, as when it is mounted into the container.
  virtualModules: {
    'gridcade/game': game,
    'gridcade/engine': engine,
    'gridcade-client/game': game,
    'gridcade-client/engine': engine,
  },
};

const origins = new WeakMap<object, Origin>();

/** Undefined for a built-in game, and for one that a program gave to `createServer`. */
export function originOf(definition: unknown): Origin | undefined {
  return origins.get(definition as object);
}

/** Returns the definitions that these files export, unchecked. A file is JavaScript or TypeScript, ESM or CommonJS. */
export async function loadGameFiles(files: readonly string[]): Promise<object[]> {
  const definitions = new Set<object>();
  for (const file of files)
    for (const [index, definition] of definitionsIn(await importFile(file), file).entries()) {
      origins.set(definition, { file, absolutePath: resolve(file), index });
      definitions.add(definition);
    }
  return [...definitions];
}

/** Returns the definitions among the exports of a file. */
export function definitionsIn(exports: unknown, file: string): object[] {
  // Unwrapped twice, since Node gives all of a CommonJS file's exports as its default.
  const exported = defaultOf(defaultOf(exports));
  if (exported === undefined)
    throw new OperatorError(`${file}: It has no default export. Write: export default defineGame({ … })`);
  const definitions: unknown[] = [exported].flat();
  if (definitions.length === 0 || !definitions.every(isObject))
    throw new OperatorError(`${file}: Its default export must be a game definition, or a list of them.`);
  return definitions;
}

export async function checkIsFile(file: string): Promise<void> {
  const found = await stat(file).catch((error: unknown) => {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new OperatorError(`${file}: ${code === 'ENOENT' ? 'There is no such file.' : message}`);
  });
  if (found.isDirectory()) throw new OperatorError(`${file}: This is a folder. Name the game files in it.`);
}

async function importFile(file: string): Promise<unknown> {
  await checkIsFile(file);
  await readSource(file);
  const jiti = await loaderFor(file);
  const loadedBefore = new Set(Object.keys(jiti.cache));
  const exports = await jiti.import(resolve(file)).catch((error: unknown) => {
    throw new OperatorError(`${file}: It cannot be loaded. ${describeThrown(error)}`);
  });
  for (const imported of Object.keys(jiti.cache))
    if (!loadedBefore.has(imported) && isOwnSource(imported)) await readSource(imported);
  return exports;
}

async function loaderFor(file: string): Promise<Jiti> {
  const { createJiti } = await import('jiti');
  try {
    return createJiti(resolve(file), { ...LOADER_OPTIONS, tsconfigPaths: true });
  } catch {
    // A tsconfig.json may extend a package that is installed only for development.
    return createJiti(resolve(file), LOADER_OPTIONS);
  }
}

/** In CommonJS it is `module.exports`, or else `exports.default` if a compiler wrote the file. */
function defaultOf(exports: unknown): unknown {
  if (!isObject(exports)) return exports;
  if ('default' in exports) return exports.default;
  return Symbol.toStringTag in exports || '__esModule' in exports ? undefined : exports;
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
