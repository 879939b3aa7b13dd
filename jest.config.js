import { availableParallelism } from 'node:os';
import { join } from 'node:path';

const SWC = ['@swc/jest', { jsc: { target: 'es2023' }, module: { type: 'commonjs' } }];
const NATIVE = '<rootDir>/test/support/native-transform.js';
/** A pattern for the files in src/. */
const SOURCE = join(import.meta.dirname, 'src/').replace(/\W/g, '\\$&');

/** Published only as ES modules, which jest has to transform. */
const ESM_LIBRARIES = '@noble|dom[a-z-]+|entities|htmlparser2|json-schema-faker|openskill';
/** What the tests of the server import, and is either slow to load or an ES module. */
const SERVER_TEST_LIBRARIES =
  '@apollo|@hey-api|@urql|ajv|ajv-formats|graphql|graphql-http|graphql-ws|jose|openskill|pg|playwright-core|typeorm|ws';

/** Tests that run on the source. */
const onSource = (displayName, folder = displayName) => ({
  displayName,
  roots: [`<rootDir>/test/${folder}`],
  testMatch: ['**/*.test.ts'],
  moduleNameMapper: {
    '^(\\.{1,2}/.*)\\.js$': ['$1.js', '$1.ts'],
    '^gridcade/(client|engine|game|react)$': '<rootDir>/src/sdk/$1/index.ts',
    '^gridcade/server$': '<rootDir>/src/server/index.ts',
    // These have no entry for `require`.
    '^@hey-api/openapi-ts$': '<rootDir>/node_modules/@hey-api/openapi-ts/dist/index.mjs',
    '^json-schema-faker$': '<rootDir>/node_modules/json-schema-faker/dist/index.js',
  },
  transform: { '\\.[jt]s$': SWC },
  transformIgnorePatterns: [`/node_modules/(?!(${ESM_LIBRARIES})/)`],
  // Looking up a global is slow in jest's sandbox, and the rules of a game do it on every tick.
  sandboxInjectedGlobals: ['Array', 'JSON', 'Map', 'Math', 'Number', 'Object', 'Set', 'String', 'Symbol'],
});

/**
 * Tests that run on the built server. In jest's sandbox each file would load Nest, Apollo and TypeORM anew, which takes
 * longer than most files' tests.
 */
const onBuild = (displayName, folder) => ({
  ...onSource(displayName, folder),
  testEnvironment: '<rootDir>/test/support/native-environment.js',
  transform: { '/node_modules/': NATIVE, [SOURCE]: NATIVE, '\\.[jt]s$': SWC },
  transformIgnorePatterns: [`/node_modules/(?!(${SERVER_TEST_LIBRARIES})/)`],
});

export default {
  testTimeout: 60_000,
  // Jest would leave one of two cores idle.
  maxWorkers: Math.max(2, availableParallelism() - 1),
  projects: [
    { ...onSource('unit'), testPathIgnorePatterns: ['/test/unit/storage/'] },
    onBuild('storage', 'unit/storage'),
    ...['e2e', 'process', 'cluster', 'browser', 'corpus', 'examples', 'package'].map((name) => onBuild(name)),
  ],
};
