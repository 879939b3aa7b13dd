import { cp, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { spawnServer } from '../support/server-process.js';
import { INSTALL_MS, Project, SQLITE_BINARY } from './project.js';

/** What the `gridcade new` that `parent` has installed writes. */
export function describeNewProject(parent: Project) {
  describe('a project from `gridcade new`', () => {
    const project = new Project();

    beforeAll(async () => {
      // Outside the parent, whose node_modules would make up for anything that is missing.
      project.folder = await mkdtemp(join(tmpdir(), 'gridcade-new-'));
      expect(await parent.run('npx', ['--no', 'gridcade', 'new', project.folder])).toMatchObject({ code: 0 });
      for (const name of await readdir(parent.folder))
        if (name.endsWith('.tgz')) await rm(join(parent.folder, name));
      await project.install(['--ignore-scripts']);
      await cp(SQLITE_BINARY, join(project.folder, SQLITE_BINARY));
    }, INSTALL_MS);
    afterAll(() => rm(project.folder, { recursive: true, force: true }));

    test('has the whole package that wrote it, with the docs and the examples', async () => {
      const files = await shippedFiles(project);

      expect(files).toEqual(await shippedFiles(parent));
      expect(files).toEqual(expect.arrayContaining(['docs/deploying.md', 'examples/games/hearts.ts']));
    });

    test('passes `npm test`', async () => {
      expect(await project.run('npm', ['test'])).toMatchObject({
        code: 0,
        stdout: expect.stringContaining('passed'),
      });
    });

    test('serves only its own game, with its drawing, by the command of `npm start`', async () => {
      const script = JSON.parse((await project.run('npm', ['pkg', 'get', 'scripts.start'])).stdout);
      const options = script.replace('gridcade serve ', '').split(' ');
      const server = spawnServer({ PORT: '0' }, undefined, options, project.folder);
      try {
        const url = await server.url;
        if (!url) throw new Error((await server.exited).stderr);
        const { items }: any = await (await fetch(`${url}/v1/kinds`)).json();

        expect(items).toMatchObject([{ kind: 'boxes' }]);
        expect(await (await fetch(url + items[0].drawing)).text()).toContain('Line in column');
      } finally {
        await server.stop('SIGTERM');
      }
    });
  });
}

async function shippedFiles({ folder }: Project) {
  const files = await readdir(join(folder, 'node_modules/gridcade'), { recursive: true });
  return files.filter((path) => !path.startsWith('node_modules')).sort();
}
