// Installs gridcade-client outside the checkout, as a frontend does.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { useServerProcess } from '../support/server-process.js';
import { exec, SILENCE, useProject } from './project.js';

const project = useProject(async (project) => {
  const tarball = await project.pack('./dist/gridcade-client');
  // Under the name of the whole package, a game's file is the same for the frontend and the server.
  await project.install([tarball, `gridcade@file:${tarball}`]);
});
const server = useServerProcess({ GAMES: 'test/package/project/pig.ts' });

test('it brings nothing of the server, and nothing to compile', async () => {
  const { packages } = JSON.parse(await readFile(join(project.folder, 'package-lock.json'), 'utf8'));
  const names = Object.keys(packages).map((path) => path.replace(/.*node_modules\//, ''));

  expect(names.filter((name) => /nest|apollo|fastify|typeorm|sqlite|^pg$|^react/.test(name))).toEqual([]);
  expect(names.length).toBeLessThan(20);
  expect(Object.values(packages)).not.toContainEqual(expect.objectContaining({ hasInstallScript: true }));
});

test('its hooks ask for the frontend’s own React', async () => {
  const { stderr } = await project.evaluate(`import 'gridcade-client/react';`);
  expect(stderr).toContain("Cannot find package 'react'");
});

test.each([
  ['nodenext', 'nodenext'],
  ['esnext', 'bundler'],
])('its types are precise: %s, %s', async (module, resolution) => {
  expect(await project.compile(['consumer.ts', 'kinds.ts'], module, resolution)).toEqual(SILENCE);
});

test('it plays a built-in game and a studio’s, on a server and locally', async () => {
  await project.transpile(['consumer.ts', 'kinds.ts']);
  const { stdout, ...rest } = await project.evaluate(`
    import { play } from './consumer.js';
    import { roll } from './kinds.js';
    console.log(JSON.stringify([await play('${server.url}'), ...(await roll('${server.url}'))]));`);
  expect(rest).toEqual({ code: 0, stderr: '' });
  const [pushes, served, local] = JSON.parse(stdout);

  expect([pushes, served]).toEqual([1, local]);
  expect(served).toBeGreaterThan(0);
});

/** The packages, and the folders of this one, that a bundle for browsers loads at once and on demand. */
async function bundledWith(entry: string) {
  const program = `
    import { build } from 'vite';
    const { output } = await build({
      root: ${JSON.stringify(project.folder)},
      logLevel: 'warn',
      build: { write: false, rolldownOptions: { input: 'entry.js', treeshake: false } },
    });
    console.log(JSON.stringify(output.map(({ isDynamicEntry, moduleIds }) => ({ isDynamicEntry, moduleIds }))));`;
  await writeFile(join(project.folder, 'entry.js'), `import '${entry}';`);
  const { stdout, stderr } = await exec(process.execPath, ['--input-type=module', '--eval', program]);
  expect(stderr).toBe('');
  const chunks = JSON.parse(stdout);
  return {
    atOnce: partsOf(chunks.filter(({ isDynamicEntry }) => !isDynamicEntry)),
    onDemand: partsOf(chunks.filter(({ isDynamicEntry }) => isDynamicEntry)),
  };
}

function partsOf(chunks: { moduleIds: string[] }[]) {
  const PART = /.*node_modules\/(?:gridcade-client\/dist\/src\/)?((?:@|sdk\/|domain\/(?:games\/)?)?[^/]+)/;
  const parts = chunks.flatMap(({ moduleIds }) => moduleIds).flatMap((id) => PART.exec(id)?.[1] ?? []);
  return [...new Set(parts)].sort();
}

test.each([
  // Of the domain, the client loads at once only the messages of its socket, and `textOf`.
  [
    'gridcade-client',
    ['domain/common', 'domain/game', 'sdk/client'],
    ['@noble', 'domain/common', 'domain/game', 'sdk/client', 'ws', 'zod'],
  ],
  ['gridcade-client/game', ['domain/game', 'sdk/game', 'zod'], []],
  ['gridcade-client/engine', expect.arrayContaining(['sdk/engine', 'domain/games/pacman']), []],
])('%s bundles for a browser, without a warning', async (entry, atOnce, onDemand) => {
  expect(await bundledWith(entry)).toEqual({ atOnce, onDemand });
});
