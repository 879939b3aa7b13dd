import { hash } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildOptions, Plugin } from 'esbuild';
import { DefinitionFault } from '../../domain/game/definition/definition-faults.js';
import type { Rulebook } from '../../domain/game/engine/rulebook.js';
import type { Rules } from '../../domain/game/engine/rules.js';
import type { Watchdog } from '../../domain/game/engine/watchdog.js';
import { OperatorError } from '../../infra/operator-error.js';
import { appOf } from '../../server/app-of.js';
import { bundle, OUR_MODULES } from '../../server/files/bundle.js';
import { describeThrown } from '../../server/files/describe-thrown.js';
import { bundleDrawing, drawingBeside } from '../../server/files/drawing-files.js';
import { checkIsFile, definitionsIn } from '../../server/files/game-files.js';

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

/** Gridcade itself stays out of the bundle, so that the rules and the server share its classes. */
const SHARE_GRIDCADE: Plugin = {
  name: 'share-gridcade',
  setup(build) {
    build.onResolve({ filter: /^gridcade/ }, ({ path, kind }) => {
      const file = OUR_MODULES[path];
      if (file === undefined) return undefined;
      return { path: kind === 'require-call' ? file : pathToFileURL(file).href, external: true };
    });
  },
};

/** Lets each file find what lies beside it, such as a list of words. This adds no line, so that positions still hold. */
const KEEP_LOCATIONS: Plugin = {
  name: 'keep-locations',
  setup(build) {
    build.onLoad({ filter: /\.[cm]?[jt]s$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!/import\.meta|__dirname|__filename/.test(source)) return undefined;
      const location = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
      const contents = `const __location = ${JSON.stringify(location)};${source.replace(/^#!/, '//')}`;
      return { contents, loader: 'default' };
    });
  },
};

const WITH_SOURCE_MAP: BuildOptions = { sourcemap: 'inline', sourceRoot: pathToFileURL('./').href };

const FOR_NODE: BuildOptions = {
  ...WITH_SOURCE_MAP,
  platform: 'node',
  target: `node${process.versions.node}`,
  define: { 'import.meta': '__location', __dirname: '__location.dirname', __filename: '__location.filename' },
  // CommonJS code calls `require` for what stays out of the bundle.
  banner: {
    js: `const require = process.getBuiltinModule('module').createRequire(${JSON.stringify(resolve('game'))});`,
  },
};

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
  const forRules = { ...FOR_NODE, plugins: [noteReads, SHARE_GRIDCADE, KEEP_LOCATIONS] };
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
