import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { spawnServer, useServerProcess } from '../support/server-process.js';

const server = useServerProcess();

test('the server says where it is, and is healthy there', async () => {
  const health = await fetch(`${server.url}/healthz`);

  expect([health.status, await health.json()]).toEqual([200, { status: 'ok' }]);
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  for (const page of ['playground', 'docs', 'graphql']) {
    expect(server.output.join('\n')).toContain(`${server.url}/${page}`);
  }
});

test('SIGTERM saves a running game at the last tick that was shown, and exits cleanly', async () => {
  const ann = await server.guest();
  const game = await ann.create('pacman');
  const stream = await ann.watch(game, { via: 'sse', rate: 60 });
  await ann.resume(game);
  await stream.until((frame) => frame.state.tick >= 5);

  expect(await server.stop('SIGTERM')).toEqual({ code: 0, signal: null, stderr: '' });
  await server.start();

  const { state } = await stream.until((frame) => frame.revision === 1 && frame.status === 'paused');
  expect(await ann.read(game)).toMatchObject({ status: 'paused', pauseReason: 'restart', state });
});

describe('a server that cannot start says why in one line, and exits with 1', () => {
  async function complaintWith(variables: Record<string, string>) {
    const { url, exited, stop } = spawnServer({ PORT: '0', DATABASE_URL: 'memory:', ...variables });
    const { code, stderr } = await ((await url) ? stop('SIGTERM') : exited);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/^gridcade: .+\n$/) });
    return stderr;
  }

  test('bad settings', async () => {
    expect(await complaintWith({ PORT: 'eighty', DATABASE_URL: 'games.db' })).toMatch(
      /PORT must be a whole number.*DATABASE_URL must be/,
    );
  });

  test('a port that is taken', async () => {
    const { port } = new URL(server.url);

    expect(await complaintWith({ PORT: port })).toContain(`Port ${port} is taken`);
  });

  test('a database that cannot be opened', async () => {
    const path = join(server.folder, 'gridcade.sqlite', 'under-a-file.sqlite');

    expect(await complaintWith({ DATABASE_URL: `sqlite:${path}` })).toContain(
      `Cannot open the database ${path}`,
    );
  });

  test('a database that another server is using, which carries on unharmed', async () => {
    const ann = await server.guest();
    const game = await ann.create('pacman');
    await ann.watch(game, { rate: 1 });
    await ann.resume(game);

    expect(await complaintWith(server.environment)).toContain('another Gridcade server is using it');
    expect((await ann.get('/v1/games')).items).toMatchObject([{ id: game.id, status: 'playing' }]);
  });
});
