import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { Gridcade, type GridcadeOptions, type LiveGame } from '../../src/sdk/client/index.js';

const PING = 0;

const { WebSocket } = globalThis;
let sockets: SilentSocket[];
let live: LiveGame;

/** A browser's WebSocket on a network that says nothing unless the test does: not even that it has closed. */
class SilentSocket {
  readonly sent: any[] = [];
  private hasDescribedKinds = false;
  onopen: (() => void) | undefined;
  onmessage: ((event: { data: string }) => void) | undefined;

  constructor() {
    sockets.push(this);
  }

  get calls() {
    return this.sent.filter((it) => it.call || Array.isArray(it));
  }

  send(text: string) {
    this.sent.push(JSON.parse(text));
  }

  close() {}

  async open() {
    this.onopen?.();
    await pass(0);
  }

  async receive(message: unknown) {
    this.onmessage?.({ data: JSON.stringify(message) });
    await pass(0);
  }

  async receiveFrame() {
    const numberOf = (name: string) => this.calls.findIndex(({ call }) => call === name) + 1;
    if (!this.hasDescribedKinds) await this.receive([numberOf('kinds'), { items: [{ kind: 'sokoban' }] }]);
    this.hasDescribedKinds = true;
    const frame = {
      revision: 0,
      status: 'playing',
      board: [],
      changes: [],
      events: [],
      state: { hand: [2, 1] },
    };
    await this.receive([numberOf('sokobanTicks'), [frame]]);
  }
}

const pass = (ms: number) => jest.advanceTimersByTimeAsync(ms);

async function goLive() {
  const socket = sockets.at(-1)!;
  await socket.open();
  await socket.receive(PING);
  await socket.receiveFrame();
  expect(live.connection).toBe('live');
  return socket;
}

async function watch(options?: Partial<GridcadeOptions>) {
  live = new Gridcade({ url: 'http://localhost', ...options }).watch({
    id: 'game',
    kind: 'sokoban',
    seats: [],
  } as any);
  await pass(0);
}

beforeEach(async () => {
  jest.useFakeTimers();
  sockets = [];
  Object.assign(globalThis, { WebSocket: SilentSocket });
  await watch();
});
afterEach(async () => {
  live.close();
  await pass(0);
  jest.useRealTimers();
  Object.assign(globalThis, { WebSocket });
});

test.each<[string, () => Promise<unknown>]>([
  ['before it opens', async () => undefined],
  ['before the server’s first word', () => sockets[0].open()],
  ['while live', goLive],
  [
    'between a ping and its pong, with one more frame on the way',
    async () => {
      const socket = await goLive();
      await pass(5000);
      expect(socket.sent.at(-1)).toBe(PING);
      await socket.receiveFrame();
    },
  ],
])('a socket that goes silent %s is replaced within ten seconds', async (_when, before) => {
  await before();

  await pass(10_500);

  expect([live.connection, sockets.length]).toEqual(['reconnecting', 2]);
  await goLive();
});

test.each<[string, (socket: SilentSocket) => Promise<void>]>([
  ['only pongs', (socket) => socket.receive(PING)],
  ['frames, with the pong far behind them', (socket) => socket.receiveFrame()],
])('a socket that brings %s is kept', async (_what, bring) => {
  const socket = await goLive();

  for (let round = 0; round < 10; round++) {
    await pass(4000);
    if (socket.sent.at(-1) === PING) await bring(socket);
  }

  expect([live.connection, sockets.length]).toEqual(['live', 1]);
});

test('a frame that its listener has changed does not spoil the next, which holds only what is new', async () => {
  const socket = await goLive();
  (live.state as any).hand.sort();

  await socket.receive([2, { revision: 1, state: { hand: { 0: 7 } } }]);

  expect(live).toMatchObject({ revision: 1, status: 'playing', state: { hand: [7, 1] } });
});

test('the socket closes a second after its last game, and leaves no timer', async () => {
  const socket = await goLive();
  const close = jest.spyOn(socket, 'close');

  live.close();
  await pass(1000);

  expect(socket.sent.at(-1)).toEqual({ cancel: 2 });
  expect([close.mock.calls.length, jest.getTimerCount()]).toEqual([1, 0]);
});

test('an input that is held while the server is unreachable is sent once it is back', async () => {
  await goLive();
  await pass(10_500);
  live.hold('left');
  await pass(11_000);

  const socket = await goLive();

  expect(socket.sent.at(-1).input).toEqual({
    seq: 1,
    held: true,
    input: { direction: 'left' },
  });
});

test('a game that is closed while it connects does not report that it reconnects', async () => {
  const connections: string[] = [];
  live.on('connection', (connection) => connections.push(connection));

  live.close();
  await pass(10_500);

  expect(connections).toEqual(['closed']);
});

describe('with tokens that last a minute', () => {
  const tokenAt = (ms: number) => `a.${btoa(JSON.stringify({ iat: ms / 1000, exp: ms / 1000 + 60 }))}.c`;

  async function playFor(seconds: number, socket: SilentSocket) {
    for (let second = 0; second < seconds; second++) {
      await pass(1000);
      await socket.receive(PING);
    }
  }

  async function refuse(socket: SilentSocket) {
    await socket.receive([socket.calls.length, null, { code: 'UNAUTHENTICATED', detail: 'Expired' }]);
  }

  test.each([
    ['is slow', 0, 0],
    ['returns the same token until 10 s before it expires', 50_000, 0],
    ['has a clock that is an hour behind', 0, -3_600_000],
    ['has a clock that is an hour ahead', 0, 3_600_000],
  ])(
    'a stream reconnects at expiry without waiting for a sign-in that %s',
    async (_what, cachedMs, skewMs) => {
      live.close();
      const start = Date.now();
      const token = tokenAt(start + skewMs);
      const getToken = async () => {
        await new Promise((resolve) => setTimeout(resolve, 1200));
        return Date.now() < start + cachedMs ? token : tokenAt(Date.now() + skewMs);
      };
      await watch({ token, getToken });
      const first = await goLive();
      await playFor(60, first);
      expect(sockets.at(-1)).toBe(first);

      await refuse(first);

      const second = await goLive();
      expect(second).not.toBe(first);
      expect(second.sent).toContainEqual({ token: expect.not.stringContaining(token) });
    },
  );

  test('a stream asks for another token if the one at hand is refused too', async () => {
    live.close();
    const getToken = jest.fn(() => tokenAt(Date.now()));
    await watch({ getToken });
    const first = await goLive();
    await playFor(31, first);
    await refuse(first);

    while (getToken.mock.calls.length < 3 && live.connection !== 'closed') {
      const socket = sockets.at(-1)!;
      if (socket.sent.length === 0) await socket.open();
      await refuse(socket);
    }

    await goLive();
  });
});
