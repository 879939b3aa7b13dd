// Installs the package outside the checkout and uses it as its users do. GRIDCADE_INSTALLED_IN names a
// folder that has it installed already, such as from a git URL, to check in place of the packed one.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';

const INSTALL_MS = 600_000;
const SQLITE_BINARY = 'node_modules/sqlite3/build/Release/node_sqlite3.node';
const TSC = resolve('node_modules/typescript/bin/tsc');

const exec = promisify(execFile);
const given = process.env.GRIDCADE_INSTALLED_IN;
let folder: string;

function run(command: string, args: string[], variables: Record<string, string> = {}) {
  return exec(command, args, { cwd: folder, env: { ...process.env, ...variables } }).then(
    ({ stdout, stderr }) => ({ code: 0, stdout, stderr }),
    ({ code, stdout, stderr }) => ({ code, stdout, stderr }),
  );
}

const gridcade = (argument: string, variables?: Record<string, string>) =>
  run('npx', ['--no', '--', 'gridcade', argument], variables);

function compileConsumer(module: string, resolution: string) {
  const options = `--strict --target es2022 --module ${module} --moduleResolution ${resolution}`;
  return run(process.execPath, [TSC, ...options.split(' '), 'consumer.ts']);
}

async function installPacked() {
  const into = await mkdtemp(join(tmpdir(), 'gridcade-package-'));
  // Without scripts: dist/ is built already, and compiling SQLite takes minutes, so the checkout lends its binary.
  const { stdout } = await exec('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', into]);
  await writeFile(join(into, 'package.json'), '{ "private": true, "type": "module" }');
  const quick = ['--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund'];
  await exec('npm', ['install', ...quick, `./${stdout.trim()}`], { cwd: into });
  return into;
}

beforeAll(async () => {
  folder = given ?? (await installPacked());
  await cp('test/package/consumer.ts', join(folder, 'consumer.ts'));
}, INSTALL_MS);

afterAll(async () => {
  if (folder && !given) await rm(folder, { recursive: true });
});

test('--version and --help answer', async () => {
  const { version } = JSON.parse(await readFile('package.json', 'utf8'));

  expect(await gridcade('--version')).toMatchObject({ code: 0, stdout: `${version}\n` });
  expect(await gridcade('--help')).toMatchObject({ code: 0, stdout: expect.stringContaining('serve') });
});

test.each([
  ['nodenext', 'nodenext'],
  ['esnext', 'bundler'],
])('both libraries have precise types that need none of Node’s: %s, %s', async (module, resolution) => {
  expect(await compileConsumer(module, resolution)).toEqual({ code: 0, stdout: '', stderr: '' });
});

test('without the binary of SQLite, one line says how to get it', async () => {
  await rm(join(folder, SQLITE_BINARY), { force: true });

  expect(await gridcade('serve', { PORT: '0' })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^gridcade: .*npm rebuild sqlite3.*\n$/),
  });
});

describe('gridcade serve', () => {
  let server: ChildProcess;
  let url: string;

  beforeAll(async () => {
    await cp(SQLITE_BINARY, join(folder, SQLITE_BINARY));
    // What npx runs, but with no shell in between to keep a signal from it.
    server = spawn(join(folder, 'node_modules/.bin/gridcade'), ['serve'], {
      cwd: folder,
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
    await compileConsumer('nodenext', 'nodenext');
    const program = `import { play } from './consumer.js'; console.log(await play('${url}'));`;

    const outcome = await run(process.execPath, ['--input-type=module', '--eval', program]);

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
    const files = page.match(/(?<=(?:src|href)=")\/static\/[^"]+/g) ?? [];

    expect(files).toContainEqual(expect.stringContaining(ownFiles));
    for (const file of files) {
      const response = await fetch(url + file);
      await response.arrayBuffer();
      expect([file, response.status]).toEqual([file, 200]);
    }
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
