import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { createPacman, createSokoban, createXonix, loadReplay } from 'gridcade/engine';
import { useServerProcess } from '../support/server-process.js';

const run = promisify(execFile);
const server = useServerProcess();

/** Stands before the server, and turns the second and third requests away as a busy one would. */
async function busyProxy() {
  const refusals = [undefined, 429, 503];
  const keys: unknown[] = [];
  const proxy = createServer((request, response) => {
    const { url, method, headers } = request;
    const refusal = refusals[keys.push(headers['idempotency-key']) - 1];
    if (refusal) return void response.writeHead(refusal, { 'retry-after': '0' }).end();
    request.pipe(
      forward(server.url + url, { method, headers }, (answer) => {
        answer.pipe(response.writeHead(answer.statusCode!, answer.headers));
      }),
    );
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  server.closeAfterTest({ close: () => once(proxy.close(), 'close') });
  return { url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, keys };
}

async function play(command: string, file: string) {
  const { url, keys } = await busyProxy();
  const { stdout } = await run(command, [file], { env: { ...process.env, GRIDCADE_URL: url } });
  expect(keys.slice(1, 4)).toEqual([expect.any(String), keys[1], keys[1]]);
  return { stdout, score: Number(/score (\d+)/.exec(stdout)?.[1]) };
}

describe('the example bots', () => {
  // This also checks the library's types as a user's compiler finds them.
  beforeAll(() => run(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'examples/bots']));

  it('clears two stages of Xonix in TypeScript', async () => {
    const { stdout, score } = await play(process.execPath, 'dist/examples/bots/xonix-bot.js');
    expect(stdout).toContain('stage 3');
    expect(score).toBeGreaterThan(30_000);
  });

  it('clears a level of Pac-Man in Python', async () => {
    const { stdout, score } = await play('python3', 'examples/bots/pacman_bot.py');
    expect(stdout).toContain('won');
    expect(score).toBeGreaterThan(3000);
  });
});

describe('the library and the server', () => {
  it.each([
    ['pacman', createPacman],
    ['xonix', createXonix],
  ])('agree on %s', async (kind, create) => {
    const player = await server.guest();
    const created = await player.create(kind, { clock: 'stepped', ...(kind === 'xonix' && { seed: 5 }) });
    const local = create(created.setup);
    const schedule = Array.from({ length: 80 }, (_, index) => ({
      atTick: 1 + index * 37,
      direction: (['down', 'left', 'up', 'right', 'none'] as const)[index % 5],
    }));
    for (const { direction, atTick } of schedule) local.input(direction, atTick);

    const { game, events } = await player.step(created, { ticks: 2500, schedule });
    expect(events).not.toEqual([]);
    expect(local.step(2500)).toEqual(events);
    expect(local.view()).toEqual({ board: game.board, state: game.state, status: game.status });
    expect(await player.get(`/v1/games/${game.id}/replay`)).toEqual(local.replay());
    expect(await player.post('/v1/replays/verify', local.replay())).toMatchObject({ valid: true });
  });

  it('agree on sokoban', async () => {
    const player = await server.guest();
    const local = createSokoban();
    const move = { lurd: 'ullluuulluuu' };

    const { game, ...result } = await player.move(await player.create('sokoban'), move);
    expect(local.input(move)).toEqual(result);
    expect(local.view()).toEqual({ board: game.board, state: game.state, status: game.status });
    expect(loadReplay(await player.get(`/v1/games/${game.id}/replay`)).view()).toEqual(local.view());
    expect(await player.post('/v1/replays/verify', local.replay())).toMatchObject({ valid: true });
  });
});
