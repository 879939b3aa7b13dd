// Installs the packed package outside the checkout and uses it as its users do.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { describeNewProject } from './new-project.js';
import { describeOwnGames, testOwnServer } from './own-games.js';
import { type Project, SILENCE, SQLITE_BINARY, useProject } from './project.js';

// Without scripts: compiling SQLite takes minutes, so the checkout lends its binary.
const lendSqlite = ({ folder }: Project) => cp(SQLITE_BINARY, join(folder, SQLITE_BINARY));
const project = useProject(async (project) => {
  await project.install(['--ignore-scripts', await project.pack('.')]);
  await lendSqlite(project);
});

const gridcade = (argument: string, variables?: Record<string, string>) =>
  project.run('npx', ['--no', '--', 'gridcade', argument], variables);

test('--version and --help answer', async () => {
  const { version } = JSON.parse(await readFile('package.json', 'utf8'));

  expect(await gridcade('--version')).toMatchObject({ code: 0, stdout: `${version}\n` });
  expect(await gridcade('--help')).toMatchObject({ code: 0, stdout: expect.stringContaining('serve') });
});

test.each([
  ['nodenext', 'nodenext'],
  ['esnext', 'bundler'],
])('the libraries have precise types that need none of Node’s: %s, %s', async (module, resolution) => {
  expect(await project.compile(['consumer.ts', 'kinds.ts'], module, resolution)).toEqual(SILENCE);
});

test('without the binary of SQLite, one line says how to get it', async () => {
  await rm(join(project.folder, SQLITE_BINARY), { force: true });
  const outcome = await gridcade('serve', { PORT: '0' });
  await lendSqlite(project);

  expect(outcome).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^gridcade: .*npm rebuild sqlite3.*\n$/),
  });
});

describe('gridcade serve', () => {
  let server: ChildProcess;
  let url: string;

  beforeAll(async () => {
    // What npx runs, but with no shell in between to keep a signal from it.
    server = spawn(join(project.folder, 'node_modules/.bin/gridcade'), ['serve'], {
      cwd: project.folder,
      env: { PATH: process.env.PATH, PORT: '0' },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const [greeting] = await once(createInterface(server.stdout!), 'line');
    url = greeting.split(' ').at(-1);
  });
  afterAll(async () => {
    if (server.kill()) await once(server, 'exit');
  });

  async function post(path: string, body: object, token?: string): Promise<any> {
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    return (await fetch(url + path, { method: 'POST', headers, body: JSON.stringify(body) })).json();
  }

  test('a program plays through the client, and exits by itself', async () => {
    await project.transpile(['consumer.ts']);
    const program = `import { play } from './consumer.js'; console.log(await play('${url}'));`;

    const outcome = await project.evaluate(program);

    expect(outcome).toEqual({ code: 0, stdout: '1\n', stderr: '' });
  });

  test('runs the three games, and the solver in its worker', async () => {
    const { token } = await post('/v1/players', {});
    for (const kind of ['sokoban', 'pacman', 'xonix']) {
      expect(await post(`/v1/${kind}/games`, {}, token)).toMatchObject({ kind });
    }
    const level = { text: '#######\n#@ $ .#\n#######' };

    expect(await post('/v1/sokoban/solutions', { level }, token)).toMatchObject({ lurd: 'rRR' });
  });

  test.each([
    ['/', '/static/arcade/'],
    ['/playground', '/static/playground/'],
    ['/docs', '/static/docs/'],
  ])('serves %s and the files it loads', async (path, ownFiles) => {
    const page = await (await fetch(url + path)).text();
    const links = page.match(/(?<=(?:src|href)=")[^"]*static\/[^"]+/g) ?? [];
    const files = links.map((link) => new URL(link, url + path).pathname);

    expect(files).toContainEqual(expect.stringContaining(ownFiles));
    for (const file of files) {
      const response = await fetch(url + file);
      await response.arrayBuffer();
      expect([file, response.status]).toEqual([file, 200]);
    }
  });

  test('serves the client as one module', async () => {
    expect(await (await fetch(`${url}/client.js`)).text()).toBe(
      await readFile('dist/public/client.js', 'utf8'),
    );
  });

  test('a taken port, or a data folder that cannot be written, gives one line', async () => {
    const { port } = new URL(url);

    expect(await gridcade('serve', { PORT: port, DATABASE_URL: 'memory:' })).toMatchObject({
      code: 1,
      stderr: `gridcade: Port ${port} is taken. Set PORT to another.\n`,
    });
    expect(await gridcade('serve', { PORT: '0', DATABASE_URL: 'sqlite:package.json/games' })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^gridcade: Cannot open the database .*\n$/),
    });
  });
});

testOwnServer(project);
describeOwnGames(project);
describeNewProject(project);
