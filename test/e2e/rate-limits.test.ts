import { once } from 'node:events';
import { beforeEach, describe, expect, test } from '@jest/globals';
import WebSocket from 'ws';
import { RateLimiter } from '../../src/modules/limits/rate-limiter.js';
import { NO_OTHER_SERVERS } from '../../src/runtime/broadcasts.js';
import { readSettings } from '../../src/modules/settings/settings.js';
import { GRAPHQL_TRANSPORTS, pathOf, STREAM_TRANSPORTS } from '../support/client.js';
import { FakeTimers } from '../support/fake-timers.js';
import { WAREHOUSE } from '../support/large-levels.js';
import { outcomeOf, problemOf } from '../support/refusal.js';
import type { Environment } from '../support/test-host.js';
import { useServer } from '../support/test-server.js';
import { CORRIDOR } from './levels.js';

const ONE_POINT = '/v1/sokoban/collections/classic';
/** 25 points for the items asked for, which empties a small bucket in a few requests. */
const A_PAGE = '/v1/games/live';

function useLimitedServer(environment: Environment) {
  const server = useServer({ RATE_LIMIT: 'on', ...environment });
  beforeEach(() => server.passMs(60_000));
  return server;
}

/** How many requests pass before one is rate limited. */
async function exhaust(request: () => Promise<unknown>) {
  for (let passed = 0; passed < 100; passed++) {
    const outcome = await outcomeOf(request());
    if (outcome === 'RATE_LIMITED') return passed;
    expect(outcome).toBe('OK');
  }
  throw new Error('No request was rate limited');
}

describe('per player', () => {
  const server = useLimitedServer({ RATE_LIMIT_PER_PLAYER: '2' });

  test('a burst passes, then Retry-After says how long to wait, and others are not held up', async () => {
    const [ann, bob] = [await server.guest(), await server.guest()];
    // Five seconds' worth, and one that overdraws.
    expect(await exhaust(() => ann.get(ONE_POINT))).toBe(11);
    await server.passMs(1000);
    await ann.get(A_PAGE);

    const { status, headers, body } = await ann.request('GET', ONE_POINT);

    expect([status, headers.get('retry-after'), body.retryAfter]).toEqual([429, '13', 13]);
    expect(body.detail).toContain('2 points a second per player');
    expect(await outcomeOf(bob.get(ONE_POINT))).toBe('OK');
    await server.passMs(12_000);
    expect(await outcomeOf(ann.get(ONE_POINT))).toBe('RATE_LIMITED');
    await server.passMs(1000);
    expect(await outcomeOf(ann.get(ONE_POINT))).toBe('OK');
  });

  test.each(GRAPHQL_TRANSPORTS)('GraphQL over %s draws on the same points', async (via) => {
    const ann = await server.guest();
    await exhaust(() => ann.get(ONE_POINT));

    expect(await problemOf(ann.graphql('{ me { id } }', {}, { via }))).toMatchObject({
      code: 'RATE_LIMITED',
      retryAfter: 1,
    });
  });

  test('a move or a step costs one point, and a refused one changes nothing', async () => {
    const ann = await server.guest();
    const game = await ann.create('pacman', { clock: 'stepped' });

    for (const write of [() => ann.move(game, { direction: 'up' }), () => ann.step(game, { ticks: 1 })]) {
      await server.passMs(10_000);
      expect(await exhaust(write)).toBe(11);
    }

    await server.passMs(10_000);
    expect(await ann.read(game)).toMatchObject({ revision: 22, state: { tick: 11 } });
  });

  test('a synced input costs one point, a repeated one too, and a refused one leaves its seq unused', async () => {
    const ann = await server.guest();
    const game = await ann.create('pacman', { clock: 'stepped' });
    const send = (seq: number) => ann.sendInput(game, { seq, input: { direction: 'up' } });
    let seq = 0;

    for (const write of [() => send(++seq), () => send(1)]) {
      await server.passMs(10_000);
      expect(await exhaust(write)).toBe(11);
    }

    await server.passMs(10_000);
    expect(await send(12)).toEqual({ appliedAtTick: 12, highestSeq: 12 });
  });

  test.each(STREAM_TRANSPORTS)('snapshots cannot be had without end over %s', async (via) => {
    const ann = await server.guest();
    const game = await ann.create('xonix');
    await server.passMs(10_000);

    expect(await exhaust(() => ann.follow(game, { via }))).toBeLessThanOrEqual(11);
  });
});

describe('per address', () => {
  const server = useLimitedServer({ RATE_LIMIT_PER_ADDRESS: '10' });
  const refusal = { code: 'RATE_LIMITED', detail: expect.stringContaining('10 points a second per address') };

  test('X-Forwarded-For is ignored when no proxy is trusted', async () => {
    await exhaust(() => server.anonymous.get(A_PAGE));
    const headers = { 'x-forwarded-for': '192.0.2.1' };

    expect(await problemOf(server.anonymous.rest('GET', ONE_POINT, undefined, { headers }))).toMatchObject(
      refusal,
    );
  });

  test('new guests, guessed tokens and GraphQL are limited, but not health checks', async () => {
    expect(await exhaust(() => server.guest())).toBe(1);

    expect(await problemOf(server.withToken('a-guess').get('/v1/players/me'))).toMatchObject(refusal);
    expect(await problemOf(server.anonymous.graphql('{ __typename }'))).toMatchObject(refusal);
    for (const path of ['/healthz', '/readyz']) expect((await fetch(server.url + path)).status).toBe(200);
  });

  test('a large body is paid for by its size', async () => {
    const body = JSON.stringify({ level: { collection: 'classic', number: 1 }, lurd: 'u' });
    await server.anonymous.post('/v1/sokoban/solutions/verify', body.padEnd(300_000));

    expect(await problemOf(server.anonymous.get(ONE_POINT))).toMatchObject(refusal);
  });

  test('an open socket is refused its operations for a while, and a new one is turned away', async () => {
    const socket = server.anonymous.socket();
    await exhaust(() => socket.roundTrip());

    const another = new WebSocket(`${server.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
    const [, { statusCode, headers }] = await once(another, 'unexpected-response');

    expect([statusCode, headers['retry-after']]).toEqual([429, '1']);
    await server.passMs(1000);
    expect(await outcomeOf(socket.roundTrip())).toBe('OK');
  });
});

describe('behind trusted proxies', () => {
  const server = useLimitedServer({ RATE_LIMIT_PER_ADDRESS: '2', TRUSTED_PROXIES: '127.0.0.1, 10.0.0.0/8' });
  const from = (chain: string, path = ONE_POINT) =>
    server.anonymous.rest('GET', path, undefined, { headers: { 'x-forwarded-for': chain } });

  test.each([
    ['192.0.2.1', '192.0.2.2', 'OK'],
    ['192.0.2.1', '192.0.2.1, 10.1.2.3', 'RATE_LIMITED'],
    ['192.0.2.1', '198.51.100.7, 192.0.2.1', 'RATE_LIMITED'],
    ['192.0.2.1', '::ffff:192.0.2.1', 'RATE_LIMITED'],
    ['192.0.2.1:50001', '192.0.2.1:50002', 'RATE_LIMITED'],
    ['192.0.2.1', '192.0.2.1:50001, 10.1.2.3:443', 'RATE_LIMITED'],
    ['192.0.2.1:50001', '192.0.2.2:50001', 'OK'],
    ['[2001:db8::1]:50001', '2001:db8::2', 'RATE_LIMITED'],
    ['::ffff:192.0.2.1', '::ffff:192.0.2.2', 'OK'],
    ['2001:db8::1', '2001:0DB8:0:0:ffff:1:2:3', 'RATE_LIMITED'],
    ['2001:db8::1', '2001:db8:0:1::1', 'OK'],
    ['2001:db8::1', '2001:db8::2%a:b:c:d:e:f:g', 'RATE_LIMITED'],
  ])('once %s has used up its points, %s is %s', async (first, second, outcome) => {
    await from(first, A_PAGE);

    expect(await outcomeOf(from(second))).toBe(outcome);
  });
});

describe('a client that has guessed wrong ten times, and then claims to forward for another', () => {
  const server = useLimitedServer({ TRUSTED_PROXIES: '127.0.0.1' });
  const guess = (chain: string) =>
    outcomeOf(
      server.anonymous.rest(
        'POST',
        '/v1/players/transfers',
        { code: '00000-00000' },
        { headers: { 'x-forwarded-for': chain } },
      ),
    );

  test.each([
    ['192.0.2.1', 'RATE_LIMITED'],
    ['2001:db8::1', 'RATE_LIMITED'],
    ['192.168.0.1', 'NOT_FOUND'],
    ['100.64.0.1', 'NOT_FOUND'],
    ['fd00::1', 'NOT_FOUND'],
  ])('from %s gets %s', async (address, outcome) => {
    for (let guesses = 0; guesses < 10; guesses++) await guess(`198.51.100.1, ${address}`);

    expect(await guess(`198.51.100.2, ${address}`)).toBe(outcome);
  });
});

describe('the defaults', () => {
  const server = useLimitedServer({});

  test('let a classroom sign in and start playing in the same instant', async () => {
    const join = async () => {
      const pupil = await server.guest();
      await Promise.all([pupil.get('/v1/games'), pupil.get('/v1/sokoban/collections')]);
      const game = await pupil.create('sokoban');
      await pupil.watch(game);
      await pupil.move(game, { direction: 'up' });
    };

    const outcomes = await Promise.all(Array.from({ length: 40 }, () => outcomeOf(join())));

    expect(new Set(outcomes)).toEqual(new Set(['OK']));
  });

  /** For longer than a bucket lasts, so that it shows what can be kept up. */
  async function keepUp(perSecond: number, acts: (() => Promise<unknown>)[]) {
    for (let round = 0; round < 8 * perSecond; round++) {
      await Promise.all(acts.map((act) => act()));
      await server.passMs(1000 / perSecond);
    }
  }

  test('let a key be held on a large level, with every frame delivered', async () => {
    const ann = await server.guest();
    const game = await ann.create('sokoban', { level: { text: WAREHOUSE } });
    const stream = await ann.watch(game, { via: 'sse' });
    let presses = 0;

    await keepUp(30, [() => ann.move(game, { direction: presses++ % 2 ? 'down' : 'up' })]);

    await stream.until(({ revision }) => revision === presses);
    expect(stream.frames.map(({ state }) => state.moves)).toEqual([...Array(presses + 1).keys()]);
  });

  test('let a bot step and look ahead', async () => {
    const bot = await server.guest();
    const game = await bot.create('pacman', { clock: 'stepped', lives: 99 });
    const lookAhead = () => bot.post(`${pathOf(game)}/simulations`, { ticks: 60 });

    await keepUp(30, [lookAhead, () => bot.step(game, { ticks: 4 })]);

    expect((await bot.read(game)).state.tick).toBe(8 * 30 * 4);
  });

  test('let a classroom play in real time, with no frame skipped', async () => {
    const join = async () => {
      const pupil = await server.guest();
      const game = await pupil.create('pacman', { lives: 99 });
      const stream = await pupil.watch(game, { via: 'sse', rate: 10 });
      await pupil.resume(game);
      return stream;
    };
    const streams = await Promise.all(Array.from({ length: 30 }, join));

    await server.passMs(8000);

    for (const stream of streams) {
      await stream.until(({ state }) => state.tick > 470);
      // A skipped frame is made up for by a keyframe.
      expect(stream.frames.filter(({ board }) => board)).toHaveLength(1);
    }
  });

  test.each(GRAPHQL_TRANSPORTS)('let in the largest upload over %s, and then charge for it', async (via) => {
    const ann = await server.guest();
    const query = 'mutation ($text: String) { importSokobanCollection(input: {text: $text}) { levelCount } }';
    // As long as 16 MB in base64.
    const variables = { ...CORRIDOR.level, padding: ' '.repeat(22_400_000) };

    expect(await outcomeOf(ann.graphql(query, variables, { via }))).toBe('OK');
    expect(await outcomeOf(ann.get(ONE_POINT))).toBe('RATE_LIMITED');
    // The server does not listen to a socket that is in debt, not even to its goodbye.
    await server.passMs(10_000);
  });

  // Far more requests than a test should send, so these go straight to the limiter.
  test.each([
    ['a held key', 1, 60],
    ['a stepping bot', 1, 800],
    ['a classroom of held keys', 40, 60],
  ])('keep up with %s for a minute', (_who, players, perSecond) => {
    const timers = new FakeTimers();
    const limiter = new RateLimiter(readSettings({}), timers, NO_OTHER_SERVERS);
    const play = () => {
      for (let request = 0; request < 60 * perSecond; request++) {
        for (let player = 0; player < players; player++) {
          limiter.charge('address', 'school', 1.25);
          limiter.charge('player', String(player), 1);
        }
        timers.stall(1000 / perSecond);
      }
    };

    expect(play).not.toThrow();
  });
});
