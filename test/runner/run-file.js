// Runs a test file with jest-circus, but on Node's own modules. In jest's sandbox every file loads Nest, Apollo
// and TypeORM anew, and that takes longer than most files' tests.
import { createRequire, register } from 'node:module';
import { pathToFileURL } from 'node:url';
import circus from 'jest-circus/runner';
import { disableAsyncStorages } from './async-storages.js';
import { provide } from './globals.js';

const require = createRequire(import.meta.url);
register('./load-typescript.js', import.meta.url);
process.setSourceMapsEnabled(true);

/** Circus keeps a file's tests in its module, and its listeners in a global. */
function requireAnew(path) {
  delete require.cache[path];
  delete globalThis[Symbol.for('EVENT_HANDLERS')];
  delete globalThis[Symbol.for('TEST_TIMEOUT_SYMBOL')];
  return require(path);
}

export default function runFile(globalConfig, config, _sandbox, runtime, ...rest) {
  Error.prepareStackTrace = undefined;
  const native = Object.assign(Object.create(runtime), {
    requireInternalModule: requireAnew,
    setGlobalsForRuntime: provide,
    unstable_shouldLoadAsEsm: () => true,
    unstable_importModule: (path) => import(pathToFileURL(path)),
  });
  return circus
    .default(globalConfig, config, { global: globalThis }, native, ...rest)
    .finally(disableAsyncStorages);
}
