// Assembles dist/gridcade-client: the client, `game`, `engine` and `react` as they were built, without the server.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE = 'dist/gridcade-client';
const ENTRIES = ['client', 'game', 'engine', 'react'];
/** All that the layer check lets those import. */
const FOLDERS = ['sdk', 'domain'];
const DEPENDENCIES = ['@noble/hashes', 'htmlparser2', 'ws', 'zod'];

const whole = JSON.parse(readFileSync('package.json', 'utf8'));
const pick = (from, keys) => Object.fromEntries(keys.map((key) => [key, from[key]]));

const manifest = {
  name: 'gridcade-client',
  description:
    'The client of Gridcade, with what defines a game and plays it locally, and without the server.',
  ...pick(whole, ['version', 'license', 'type']),
  // None of its few dependencies has dropped Node 20, as the server's have.
  engines: { node: `^20.19 || ${whole.engines.node}` },
  dependencies: pick(whole.dependencies, DEPENDENCIES),
  ...pick(whole, ['peerDependencies', 'peerDependenciesMeta']),
  exports: {
    '.': whole.exports['./client'],
    ...pick(whole.exports, [...ENTRIES.map((entry) => `./${entry}`), './package.json']),
  },
};

// The source goes along for the source maps.
const paths = FOLDERS.flatMap((folder) => [join('src', folder), join('dist/src', folder)]);
for (const path of [...paths, 'LICENSE']) cpSync(path, join(PACKAGE, path), { recursive: true });
writeFileSync(join(PACKAGE, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
