import { hash } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { DefinitionFault } from '../../domain/game/definition/definition-faults.js';
import type { Rulebook } from '../../domain/game/engine/rulebook.js';
import type { Rules } from '../../domain/game/engine/rules.js';
import type { Watchdog } from '../../domain/game/engine/watchdog.js';
import { OperatorError } from '../../infra/operator-error.js';
import { appOf } from '../../server/app-of.js';
import { bundle } from '../../server/files/bundle.js';
import { describeThrown } from '../../server/files/describe-thrown.js';
import { bundleDrawing, drawingBeside } from '../../server/files/drawing-files.js';
import { checkIsFile, definitionsIn } from '../../server/files/game-files.js';
import { FOR_NODE, WITH_SOURCE_MAP } from './bundle-options.js';

/** Where a test that lies beside a game's file finds its definition. */
export interface Export {
  readonly specifier: string;
  /** Set if the file exports a list. */
  readonly index: number | undefined;
}

/** A studio's files as they were at one moment, loaded and found to be valid definitions. */
export interface Build {
  /** It is the same for two builds only if their code is. */
  readonly id: string;
  readonly rulebook: Rulebook;
  /** Each kind's drawing as one module, with its source map. */
  readonly drawings: ReadonlyMap<string, string>;
  exportOf(rules: Rules): Export;
}

/**
 * Loads the files anew. Node never forgets a module, so each game is bundled with its imports into a new one. The path
 * of every file that is read goes into `read`, even if a mistake in it then throws an OperatorError.
 */
export async function loadBuild(
  files: readonly string[],
  watchdog: Watchdog,
  read: Set<string>,
): Promise<Build> {
  const noteReads: Plugin = {
    name: 'note-reads',
    setup: (build) => build.onLoad({ filter: /./ }, ({ path }) => void read.add(path)),
  };
  const forRules = { ...FOR_NODE, plugins: [noteReads, ...FOR_NODE.plugins] };
  const forDrawings = { ...WITH_SOURCE_MAP, plugins: [noteReads] };

  const modules: string[] = [];
  const fileOf = new Map<object, string>();
  const exports = new Map<object, Export>();
  for (const file of new Set(files)) {
    await checkIsFile(file);
    const { code } = await bundle(file, forRules);
    modules.push(code);
    const module = await run(code, file);
    for (const [index, definition] of definitionsIn(module, file).entries()) {
      fileOf.set(definition, file);
      const specifier = `./${basename(file).replace(/ts$/, 'js')}`;
      exports.set(definition, { specifier, index: Array.isArray(module.default) ? index : undefined });
    }
  }

  const rulebook = rulebookOf(fileOf, watchdog);
  const drawings = new Map<string, string>();
  for (const { kind, definition } of rulebook.latest) {
    const file = drawingBeside(fileOf.get(definition) ?? '', kind);
    if (file) drawings.set(kind, (await bundleDrawing(kind, file, forDrawings)).code);
  }
  const id = hash('sha256', [...modules, ...drawings.values()].join(''));
  return { id, rulebook, drawings, exportOf: ({ definition }) => exports.get(definition) as Export };
}

/** Node applies a source map to stack traces only if the module came from a file. */
async function run(code: string, file: string): Promise<{ default?: unknown }> {
  process.setSourceMapsEnabled(true);
  const folder = await mkdtemp(join(tmpdir(), 'gridcade-'));
  const path = join(folder, 'game.mjs');
  try {
    await writeFile(path, code);
    return (await import(pathToFileURL(path).href)) as object;
  } catch (error) {
    throw new OperatorError(`${file}: It cannot be loaded. ${describeThrown(error)}`);
  } finally {
    await rm(folder, { recursive: true });
  }
}

function rulebookOf(fileOf: ReadonlyMap<object, string>, watchdog: Watchdog): Rulebook {
  try {
    return appOf([...fileOf.keys()], false, { report: () => undefined, watchdog }).rulebook;
  } catch (error) {
    if (!(error instanceof DefinitionFault)) throw error;
    throw new OperatorError(`${fileOf.get(error.definition as object) ?? ''}: ${error.message}`);
  }
}
