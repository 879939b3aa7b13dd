// Installs the checkout's last commit from a git URL, so that the package builds itself. These tests show that the
// build is whole; package.test.ts tries what it does.
import { readFile } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { spawnServer } from '../support/server-process.js';
import { describeNewProject } from './new-project.js';
import { testOwnServer } from './own-games.js';
import { exec, SQLITE_BINARY, useProject } from './project.js';

/** Compiling SQLite takes minutes, so its install script is given the checkout's binary as a prebuilt one. */
async function lendSqlite(folder: string) {
  const { version, binary } = JSON.parse(await readFile('node_modules/sqlite3/package.json', 'utf8'));
  const name = `sqlite3-v${version}-napi-v${binary.napi_versions.at(-1)}-${process.platform}-${process.arch}.tar.gz`;
  await exec('tar', [
    '-czf',
    resolve(folder, name),
    '-C',
    'node_modules/sqlite3',
    relative('node_modules/sqlite3', SQLITE_BINARY),
  ]);
  return { npm_config_sqlite3_local_prebuilds: folder };
}

const project = useProject(async (project) =>
  project.install([`git+${pathToFileURL(process.cwd())}`], {
    ...(await lendSqlite(project.folder)),
    SCARF_ANALYTICS: 'false',
  }),
);

testOwnServer(project);

test('`gridcade serve` serves a studio’s game from a SQLite file, with the pages and the client', async () => {
  const server = spawnServer({ PORT: '0' }, undefined, ['--game', 'pig.ts'], project.folder);
  try {
    const url = await server.url;
    if (!url) throw new Error((await server.exited).stderr);

    for (const path of ['/v1/greedy-pig/leaderboard', '/', '/playground', '/docs', '/client.js']) {
      const response = await fetch(url + path);
      await response.arrayBuffer();
      expect([path, response.status]).toEqual([path, 200]);
    }
  } finally {
    await server.stop('SIGTERM');
  }
});

describeNewProject(project);
