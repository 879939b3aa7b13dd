import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { get } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Gridcade } from 'gridcade/client';
import { WebSocket } from 'ws';
import { createServer } from '../../src/server/index.js';
import { COUNTING, COUNTING_FILES, countingWith, EDITED_LINE } from '../support/counting-game.js';
import { useProject } from '../support/project.js';
import { spawnDev } from '../support/server-process.js';

const project = useProject({ installed: false });
beforeAll(() => project.write(COUNTING_FILES));

describe('gridcade dev', () => {
  let dev: ReturnType<typeof spawnDev>;
  let url: string;
  beforeAll(async () => {
    dev = spawnDev(project.folder, ['counting.ts'], { HOST: '0.0.0.0', DATABASE_URL: 'sqlite:kept.sqlite' });
    url = (await dev.url)!;
  });
  afterAll(async () => expect(await dev.stop('SIGTERM')).toMatchObject({ code: 0, stderr: '' }));

  /** Saves files, and returns what was printed up to the line that is waited for. */
  async function save(files: Record<string, string>, last = /^Reloaded/) {
    dev.output.length = 0;
    await project.write(files);
    while (!dev.output.some((line) => last.test(line)))
      await new Promise((resolve) => setTimeout(resolve, 20));
    return dev.output.join('\n');
  }

  test('plays the games of the API again after each edit, up to the first move that is refused', async () => {
    const players = [new Gridcade({ url }), new Gridcade({ url })];
    for (const player of players) await player.signIn();
    const game = await players[0].kind('counting').create({ bots: 0 });
    await players[1].api.joinGame({ id: game.id, input: { invite: game.invite } });
    const lives = players.map((player) => player.kind('counting').watch(game));
    const now = async () => (await players[0].kind('counting').get(game.id)).state.total;
    try {
      for (const [turn, add] of [1, 2, 3].entries()) await lives[turn % 2].move({ add });

      const streamed = new Promise((resolve) =>
        lives[1].on('frame', ({ state }) => state.total === 12 && resolve(state)),
      );
      await save({ 'rules/factor.js': 'export const FACTOR = 2;' });
      expect(await now()).toBe(12);
      expect(await streamed).toEqual({ total: 12, mine: 'pear' });

      await save({ 'counting.ts': countingWith("if (add === 2) refuse('No twos.');") });
      expect(await now()).toBe(2);
      await lives[1].move({ add: 3 });
      expect(await now()).toBe(8);

      const printed = await save({ 'counting.ts': countingWith('const = 1;') }, /last good rules/);
      expect(printed).toContain(`counting.ts:${EDITED_LINE}:11: Expected identifier`);
      await lives[0].move({ add: 1 });
      expect(await now()).toBe(10);
    } finally {
      for (const live of lives) live.close();
    }
  });

  test('notices the mending of a file in a folder that it had not read before', async () => {
    await project.write({ 'more/title.ts': 'export const TITLE = ;' });
    const source = `import { TITLE } from './more/title.js';\n${COUNTING.replace("'Counting'", 'TITLE')}`;
    expect(await save({ 'counting.ts': source }, /last good rules/)).toContain('more/title.ts:1:');

    await project.write({ 'more/title.txt': 'Sums' });
    await save({
      'more/title.ts': `import { readFileSync } from 'node:fs';
        export const TITLE = readFileSync(new URL('title.txt', import.meta.url), 'utf8');`,
    });
    expect((await new Gridcade({ url }).api.kinds()).items).toMatchObject([
      { kind: 'counting', title: 'Sums' },
    ]);
  });

  test('listens on loopback and saves nothing, whatever the environment says', () => {
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect(existsSync(project.path('kept.sqlite'))).toBe(false);
  });

  test.each([
    [{}, 200],
    [{ host: 'rebound.example' }, 403],
    [{ 'x-forwarded-for': '192.0.2.1' }, 403],
    [{ origin: 'https://other.example' }, 403],
  ])('gives the workbench and its socket to %j: %i', async (headers, status) => {
    const [response] = await once(get(`${url}/dev`, { headers }), 'response');
    expect(response.resume().statusCode).toBe(status);

    const socket = new WebSocket(`${url}/dev/socket`, { headers });
    const opened = await once(socket, 'open').then(
      () => 200,
      (error) => Number(/\d+$/.exec(error.message)),
    );
    socket.terminate();
    expect(opened).toBe(status);
  });
});

test('gridcade dev names a file that is not there', async () => {
  expect(await project.run(['dev', 'absent.ts'], { PORT: '0' })).toMatchObject({
    code: 1,
    stderr: 'gridcade: absent.ts: There is no such file.\n',
  });
});

test('a server has no workbench', async () => {
  const server = await createServer({ port: 0, databaseUrl: 'memory:', logLevel: 'silent' });
  const paths = ['/dev', '/dev/index.html', '/static/workbench/index.html'];
  const statuses = await Promise.all(paths.map(async (path) => (await fetch(server.url + path)).status));
  await server.close();
  expect(statuses).toEqual([404, 404, 404]);
});
