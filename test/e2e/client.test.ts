// The client's types are checked as its users get them, in test/package.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { runInThisContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { describe, expect, jest, test } from '@jest/globals';
import { type Game, Gridcade, GridcadeError, type LiveGame } from '../../src/sdk/client/index.js';
import { recorded, signedIn, until } from '../support/live-games.js';
import { useServer } from '../support/test-server.js';
import { flakyProxy } from './flaky-proxy.js';
import { CORRIDOR, HALL } from './levels.js';

const server = useServer();

const guest = (url = server.url) => signedIn({ url });

const watching = (gridcade: Gridcade, game: Game) => recorded(server, gridcade.watch(game, { rate: 60 }));

async function expectTrueBoard(gridcade: Gridcade, live: LiveGame) {
  const { board, state, status, revision } = await gridcade.api.game({ id: live.id });
  await until(live, () => live.revision === revision);
  expect(live).toMatchObject({ board, state, status });
}

describe('signing in', () => {
  function newStorage() {
    const items = new Map<string, string>();
    return { getItem: (key: string) => items.get(key) ?? null, setItem: items.set.bind(items) };
  }

  test('makes a guest, who is the same player at the next visit', async () => {
    const storage = newStorage();
    const ann = await new Gridcade({ url: server.url, storage }).signIn('Ann');

    expect(ann.name).toBe('Ann');
    expect(await new Gridcade({ url: `${server.url}/`, storage }).signIn('Bob')).toEqual(ann);
  });

  test('replaces a token that the server does not know', async () => {
    const storage = newStorage();
    const bob = await new Gridcade({ url: server.url, storage, token: 'forgotten' }).signIn('Bob');

    expect(await new Gridcade({ url: server.url, storage }).api.me()).toEqual(bob);
  });

  describe('after a visit to a server on another database', () => {
    const other = useServer();
    const items = newStorage();
    /** Both servers are at one address, as far as the storage can tell. */
    const storage = {
      getItem: (key: string) => items.getItem(key.split(' ')[0]),
      setItem: (key: string, value: string) => items.setItem(key.split(' ')[0], value),
    };
    const visit = ({ url }: { url: string }) => new Gridcade({ url, storage });

    test('returns to each guest where it is known, and to one that was chosen since', async () => {
      const ann = await visit(server).signIn('Ann');
      const standIn = await visit(other).signIn();
      expect(standIn.id).not.toBe(ann.id);

      expect(await visit(server).signIn()).toEqual(ann);
      expect(await visit(server).api.me()).toEqual(ann);
      expect(await visit(other).signIn()).toEqual(standIn);

      const bob = await server.guest('Bob');
      visit(server).useToken(bob.token!);
      expect(await visit(server).signIn()).toEqual(bob.player);
    });
  });

  test('returns to a guest that was refused for a moment, although its stand-in works too', async () => {
    const storage = newStorage();
    const visit = () => new Gridcade({ url: server.url, storage }).signIn();
    const ann = await visit();
    const headers = { 'content-type': 'application/problem+json' };
    const refusal = new Response('{"code":"UNAUTHENTICATED"}', { status: 401, headers });
    // The built client runs outside jest's sandbox, and calls the `fetch` that is there.
    const fetching = jest.spyOn(runInThisContext('globalThis'), 'fetch').mockResolvedValueOnce(refusal);
    const standIn = await visit().finally(() => fetching.mockRestore());

    expect(standIn.id).not.toBe(ann.id);
    expect(await visit()).toEqual(ann);
  });

  test('keeps the token when the server cannot be reached', async () => {
    const proxy = await flakyProxy(server);
    const gridcade = new Gridcade({ url: proxy.url, retries: 0, token: (await guest()).token });
    const { token } = gridcade;
    proxy.loseAnswerWith('HTTP');

    await expect(gridcade.signIn()).rejects.toMatchObject({ code: 'NETWORK', status: 0 });
    expect(gridcade.token).toBe(token);
  });
});

describe('calls', () => {
  test.each([
    [200, 'NETWORK'],
    [403, 'NETWORK'],
    [511, 'NETWORK'],
    [502, 'UNAVAILABLE'],
  ])('a page of HTML with the status %i is %s', async (status, code) => {
    const portal = createServer((_request, response) =>
      response.writeHead(status, { 'content-type': 'text/html' }).end('Log in'),
    );
    await once(portal.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(portal.address() as AddressInfo).port}`;

    const outcome = await new Gridcade({ url, retries: 0 }).signIn().catch((error: unknown) => error);

    portal.close();
    expect(outcome).toMatchObject({ code });
  });

  test('a refusal is a typed error that names the fields at fault', async () => {
    const refusal = (await guest()).api.createPacmanGame({ input: { lives: -1 } });

    await expect(refusal).rejects.toBeInstanceOf(GridcadeError);
    await expect(refusal).rejects.toMatchObject({
      code: 'INVALID_INPUT',
      status: 400,
      errors: [{ path: 'lives' }],
    });
  });

  test('a write whose answer is lost is retried, and applied once', async () => {
    const proxy = await flakyProxy(server);
    const { api } = await guest(proxy.url);
    proxy.loseAnswerWith('201 Created');

    const { id } = await api.createXonixGame();

    expect(proxy.lostAnswers).toBe(1);
    expect((await api.games({ kind: 'xonix', status: ['playing', 'paused'] })).items).toMatchObject([{ id }]);
  });

  test('a call that gets no response in time fails, unless it has more time', async () => {
    const silent = createServer().listen(0, '127.0.0.1');
    await once(silent, 'listening');
    server.closeAfterTest({ close: async () => silent.close().closeAllConnections() });
    const url = `http://127.0.0.1:${(silent.address() as AddressInfo).port}`;
    const { api } = new Gridcade({ url, retries: 1, timeoutMs: 1 });

    await expect(api.kinds()).rejects.toMatchObject({
      code: 'NETWORK',
      message: 'The server did not respond in time.',
    });

    silent.on('request', (_, response) => response.setHeader('content-type', 'text/plain').end('Late'));
    expect(await api.kinds({}, { timeoutMs: Infinity })).toBe('Late');
  });

  test('a signal gives up a call', async () => {
    const { api } = await guest();

    await expect(api.me({}, { signal: AbortSignal.abort('enough') })).rejects.toBe('enough');
  });

  const { text } = CORRIDOR.level;
  test.each([
    ['text', text],
    ['bytes', new TextEncoder().encode(text)],
    ['a Blob', new Blob([text])],
  ])('levels uploaded as %s are exported again', async (_, input) => {
    const { api } = await guest();
    const { id } = await api.importSokobanCollection({ input });

    expect(await api.sokobanCollectionExport({ id, format: 'xsb' })).toContain(text);
    expect(await api.deleteSokobanCollection({ id })).toBeUndefined();
  });

  test('a Blob of levels is read in the charset of its type', async () => {
    const { api } = await guest();
    const input = new Blob([text], { type: 'text/plain; charset=koi8-r' });

    expect(await api.importSokobanCollection({ input })).toMatchObject({ encoding: 'koi8-r' });
  });
});

describe('a live game', () => {
  test.each([
    ['createPacmanGame', 'left'],
    ['createXonixGame', 'down'],
  ] as const)('from %s holds the true board', async (create, direction) => {
    const gridcade = await guest();
    const game = await gridcade.api[create]();
    const live = await watching(gridcade, game);

    await live.move(direction);
    await server.passTicks(game.kind === 'pacman' ? 300 : 20);
    await gridcade.api.pauseGame({ id: game.id });

    await expectTrueBoard(gridcade, live);
    expect(live.board).not.toEqual(game.board);
  });

  test('makes Sokoban moves once each and in order, though an answer is lost', async () => {
    const proxy = await flakyProxy(server);
    const gridcade = await guest(proxy.url);
    const live = await watching(gridcade, await gridcade.api.createSokobanGame({ input: HALL }));
    proxy.loseAnswerWith('"applied"');

    const moves = [{ lurd: 'dr' }, 'left', 'up', 'right'] as const;
    const reports = await Promise.all(moves.map((move) => live.move(move)));

    expect(proxy.lostAnswers).toBe(1);
    expect(reports).toMatchObject([{ applied: 2 }, { applied: 1 }, { applied: 1 }, { applied: 1 }]);
    await expectTrueBoard(gridcade, live);
    expect(live).toMatchObject({ status: 'won', state: { moves: 5 } });
  });

  test('goes on after a move that is refused', async () => {
    const gridcade = await guest();
    const live = await watching(gridcade, await gridcade.api.createSokobanGame({ input: HALL }));

    const stale = live.move({ direction: 'down', expectedRevision: 7 });
    const next = live.move('down');

    await expect(stale).rejects.toMatchObject({ code: 'REVISION_CONFLICT', status: 409 });
    expect(await next).toMatchObject({ applied: 1 });
  });

  test.each([[['up']], [['left', 'up']]] as const)(
    'obeys %j at a second visit, though the first counted seq higher',
    async (directions) => {
      const gridcade = await guest();
      const game = await gridcade.api.createPacmanGame({ input: { clock: 'stepped' } });
      const first = await watching(gridcade, game);
      for (let move = 0; move < 5; move++) await first.move('right');
      first.close();

      const second = await watching(gridcade, game);
      const reports = await Promise.all(directions.map((direction) => second.move(direction)));

      expect(reports.at(-1)).toEqual({ appliedAtTick: 1, highestSeq: 6 });
    },
  );

  test('reconnects after a restart of the server, and delivers the move made meanwhile', async () => {
    const gridcade = await guest((await flakyProxy(server)).url);
    const live = await watching(gridcade, await gridcade.api.createSokobanGame({ input: CORRIDOR }));
    const connections: string[] = [];
    live.on('connection', (connection) => connections.push(connection));
    await live.move('right');

    await server.stop();
    const moving = live.move('right');
    await server.start();
    await moving;

    await expectTrueBoard(gridcade, live);
    expect(live.state).toMatchObject({ moves: 2 });
    expect(connections).toEqual(['reconnecting', 'live']);
  });

  test.each([
    ['its game is deleted', 'NOT_FOUND', ({ api }: Gridcade, id: string) => api.deleteGame({ id })],
    ['its token is revoked', 'UNAUTHENTICATED', ({ api }: Gridcade) => api.rotateToken()],
  ])('ends with an error when %s', async (_, code, cause) => {
    const gridcade = await guest();
    const live = await watching(gridcade, await gridcade.api.createSokobanGame());
    const errors: GridcadeError[] = [];
    live.on('error', (error) => errors.push(error));

    await cause(gridcade, live.id);

    await until(live, () => live.connection === 'closed');
    expect(errors).toMatchObject([{ name: 'GridcadeError', code }]);
  });

  test('gives up its moves when closed', async () => {
    const gridcade = await guest();
    const live = await watching(gridcade, await gridcade.api.createSokobanGame());

    const moving = live.move('left');
    live.close();

    await expect(moving).rejects.toMatchObject({ name: 'AbortError' });
    await until(live, () => live.connection === 'closed');
  });
});

test.each([
  ['at once', ''],
  ['after a move', `await live.move('left');`],
  ['after many moves at a time', `await Promise.all(Array.from({ length: 20 }, () => live.move('left')));`],
  [
    'after a change of token while connecting',
    // Node's own WebSocket, from version 22, upgrades a connection that fetch has left open.
    `await new Promise((resolve) => {
       subscribe('net.client.socket', resolve);
       subscribe('undici:request:create', ({ request }) => request.upgrade && resolve());
     });
     gridcade.useToken(gridcade.token);
     await live.move('left');`,
  ],
])('a Node program that closes its game %s exits by itself, without a word', async (_, steps) => {
  const program = `
    import { subscribe } from 'node:diagnostics_channel';
    import { Gridcade } from 'gridcade/client';
    const gridcade = new Gridcade({ url: '${server.url}' });
    await gridcade.signIn();
    const live = gridcade.watch(await gridcade.api.createPacmanGame());
    ${steps}
    live.close();`;

  const output = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', program]);

  expect(output).toEqual({ stdout: '', stderr: '' });
});

test('the server has the client as one module of under 20 kB gzipped, for pages of any origin', async () => {
  const response = await fetch(`${server.url}/client.js`, { headers: { origin: 'http://localhost:1234' } });
  const module = await response.text();

  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': expect.stringContaining('javascript'),
    'access-control-allow-origin': '*',
  });
  expect(module).toMatch(/export ?{.* as Gridcade\b/);
  expect(gzipSync(module).length).toBeLessThan(20_000);
});
