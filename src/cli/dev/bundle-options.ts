// How esbuild bundles a game's rules, so that they behave as they do when `serve` loads them file by file.
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildOptions, Plugin } from 'esbuild';
import { OUR_MODULES } from '../../server/files/bundle.js';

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

/** As in `serve`, a game's own syntax decides whether it is CommonJS. esbuild asks package.json only for what it resolves itself. */
const ANY_MODULE_TYPE: Plugin = {
  name: 'any-module-type',
  setup: (build) =>
    build.onResolve({ filter: /\.js$/ }, ({ path, kind }) => (kind === 'entry-point' ? { path } : undefined)),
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

export const WITH_SOURCE_MAP: BuildOptions = { sourcemap: 'inline', sourceRoot: pathToFileURL('./').href };

export const FOR_NODE = {
  ...WITH_SOURCE_MAP,
  platform: 'node',
  plugins: [SHARE_GRIDCADE, ANY_MODULE_TYPE, KEEP_LOCATIONS],
  target: `node${process.versions.node}`,
  define: { 'import.meta': '__location', __dirname: '__location.dirname', __filename: '__location.filename' },
  // CommonJS code calls `require` for what stays out of the bundle.
  banner: {
    js: `const require = process.getBuiltinModule('module').createRequire(${JSON.stringify(resolve('game'))});`,
  },
} satisfies BuildOptions;
