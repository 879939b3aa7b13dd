import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, afterEach, beforeAll, describe, expect, jest, test } from '@jest/globals';
import { Gridcade, type GridcadeOptions, type LiveGame } from '../../src/sdk/client/index.js';
import { GRAPHQL_TRANSPORTS, STREAM_TRANSPORTS } from '../support/client.js';
import { outcomeOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';

const ME = '/v1/players/me';
const STUDIO_KEY = generateKeyPairSync('ed25519');
const OTHER_KEY = generateKeyPairSync('ed25519');

let keysAreDown = false;
let fetches = 0;
const published = new Map([['one', STUDIO_KEY]]);
const keyServer = createServer((_request, response) => {
  fetches++;
  const keys = [...published].map(([kid, { publicKey }]) => ({
    ...publicKey.export({ format: 'jwk' }),
    kid,
  }));
  response.writeHead(keysAreDown ? 429 : 200, { 'retry-after': '20' }).end(JSON.stringify({ keys }));
});
const environment: Record<string, string> = { JWT_ISSUER: 'studio', JWT_AUDIENCE: 'arcade' };

beforeAll(async () => {
  await once(keyServer.listen(0, '127.0.0.1'), 'listening');
  environment.JWT_JWKS_URL = `http://127.0.0.1:${(keyServer.address() as AddressInfo).port}/keys`;
});
afterEach(() => void (keysAreDown = false));
afterAll(() => once(keyServer.close(), 'close'));

const server = useServer(environment);

const encode = (part: object) => Buffer.from(JSON.stringify(part)).toString('base64url');
const seconds = () => Math.floor(server.timers.now() / 1000);

/** Written out, so that the library that checks tokens is not also the one that makes them. */
function jwt(claims: object = {}, header: object = {}, key = STUDIO_KEY) {
  const signed = [
    encode({ alg: 'EdDSA', kid: 'one', ...header }),
    encode({ iss: 'studio', aud: 'arcade', sub: 'ann@example.com', exp: seconds() + 60, ...claims }),
  ].join('.');
  return `${signed}.${sign(null, Buffer.from(signed), key.privateKey).toString('base64url')}`;
}

const signedIn = (claims?: object) => server.withToken(jwt(claims));

test('a subject is one player, whichever of their tokens they bring, and is not shown', async () => {
  const game = await signedIn({ sub: 'ada@example.com', name: 'ada@example.com' }).create('sokoban');

  expect(game.player.name).toMatch(/^Player /);
  expect(JSON.stringify(game)).not.toContain('example.com');
  expect(await signedIn({ sub: 'ada@example.com', jti: 'later' }).read(game)).toEqual(game);
  expect(await outcomeOf(signedIn({ sub: 'bob@example.com' }).read(game))).toBe('NOT_FOUND');
});

test('first requests that arrive together make one player', async () => {
  const players = await Promise.all([1, 2, 3, 4].map((jti) => signedIn({ sub: 'new', jti }).get(ME)));

  expect(new Set(players.map(({ id }) => id)).size).toBe(1);
});

test('a subject that is a guest’s id is not that guest', async () => {
  const guest = await server.guest();
  const game = await guest.create('sokoban');

  expect(await outcomeOf(signedIn({ sub: guest.player.id }).read(game))).toBe('NOT_FOUND');
});

test.each(GRAPHQL_TRANSPORTS)('a token works in GraphQL over %s', async (via) => {
  expect(await signedIn().graphql('{ me { id name guest } }', {}, { via })).toEqual({
    me: await signedIn().get(ME),
  });
});

test.each<[string, () => string]>([
  ['another issuer', () => jwt({ iss: 'rival' })],
  ['another audience', () => jwt({ aud: 'shop' })],
  ['no audience', () => jwt({ aud: undefined, client_id: 'arcade' })],
  ['another key', () => jwt({}, {}, OTHER_KEY)],
  ['an unknown key id', () => jwt({}, { kid: 'two' })],
  ['a key of its own', () => jwt({}, { jwk: OTHER_KEY.publicKey.export({ format: 'jwk' }) }, OTHER_KEY)],
  ['no signature', () => jwt({}, { alg: 'none' }).replace(/[^.]+$/, '')],
  ['a shared-secret algorithm', () => jwt({}, { alg: 'HS256' })],
  ['no subject', () => jwt({ sub: undefined })],
  ['a null subject', () => jwt({ sub: null })],
  ['an empty subject', () => jwt({ sub: '' })],
  ['no expiry', () => jwt({ exp: undefined })],
  ['an expiry that has passed', () => jwt({ exp: seconds() - 1 })],
  ['a start that is yet to come', () => jwt({ nbf: seconds() + 30 })],
  ['no form at all', () => 'a.b.c'],
])('a token with %s is refused', async (_fault, token) => {
  expect(await outcomeOf(server.withToken(token()).get(ME))).toBe('UNAUTHENTICATED');
});

test.each<[string, () => object]>([
  ['a start a little ahead of our clock', () => ({ nbf: seconds() + 5, iat: seconds() + 5 })],
  ['several audiences', () => ({ aud: ['shop', 'arcade'] })],
])('a token with %s is taken', async (_what, claims) => {
  expect(await outcomeOf(signedIn(claims()).get(ME))).toBe('OK');
});

test('a newly rotated key works at once, though unknown keys cause only one fetch a second', async () => {
  const signedWith = (kid: string) => outcomeOf(server.withToken(jwt({}, { kid }, OTHER_KEY)).get(ME));
  await server.passMs(1000);
  await signedIn({ jti: 'before' }).get(ME);
  published.set('second', OTHER_KEY);
  expect(await signedWith('second')).toBe('OK');

  fetches = 0;
  published.set('third', OTHER_KEY);
  const outcomes = Promise.all(['third', 'unknown', 'made up'].map(signedWith));
  // Known keys are not held up meanwhile.
  for (const jti of [1, 2, 3]) await signedIn({ jti }).get(ME);
  expect(fetches).toBe(0);
  await server.passMs(1000);

  expect(await outcomes).toEqual(['OK', 'UNAUTHENTICATED', 'UNAUTHENTICATED']);
  expect(fetches).toBe(1);
});

test.each(STREAM_TRANSPORTS)('expiry ends an open %s stream, and no sooner', async (via) => {
  const ann = signedIn({ exp: seconds() + 600 });
  const game = await ann.create('sokoban');
  const stream = await ann.watch(game, { via });

  await server.passMs(598_000);
  await ann.move(game, { direction: 'up' });
  await stream.until((frame) => frame.revision === 1);
  // In one jump: a timer that fires a fraction early is set again, after a read that `passMs` does not wait for.
  server.timers.stall(3000);
  await server.passMs(0);

  expect(await outcomeOf(stream.completion())).toBe('UNAUTHENTICATED');
  expect(await outcomeOf(ann.get(ME))).toBe('UNAUTHENTICATED');
});

test('only the studio can replace its tokens', async () => {
  expect(await outcomeOf(signedIn().post(`${ME}/token`))).toBe('FORBIDDEN');
});

test('while the keys cannot be fetched a token is to be retried, and guests play on', async () => {
  keysAreDown = true;
  await server.restart();
  const ann = signedIn();
  fetches = 0;

  expect(await outcomeOf(ann.get(ME))).toBe('UNAVAILABLE');
  expect(await outcomeOf(ann.get(ME))).toBe('UNAVAILABLE');
  expect(server.takeFaults()).toEqual([expect.stringContaining('JWT_JWKS_URL gave no keys')]);
  expect(await outcomeOf((await server.guest()).get(ME))).toBe('OK');
  keysAreDown = false;
  server.timers.stall(19_000);
  expect([await outcomeOf(ann.get(ME)), fetches]).toEqual(['UNAVAILABLE', 1]);
  server.timers.stall(1001);
  expect(await outcomeOf(ann.get(ME))).toBe('OK');
});

describe('the client', () => {
  const clientWith = (options: Partial<GridcadeOptions>) => new Gridcade({ url: server.url, ...options });
  const next = (live: LiveGame, event: 'frame' | 'error') =>
    new Promise((resolve) => live.on(event, resolve));

  async function expire() {
    server.timers.stall(61_000);
    await server.passMs(0);
  }

  async function watching(gridcade: Gridcade) {
    const live = gridcade.watch(await gridcade.api.createSokobanGame());
    server.closeAfterTest({ close: async () => live.close() });
    await next(live, 'frame');
    return live;
  }

  test('says that a token has expired, and makes no guest', async () => {
    const token = jwt();
    const gridcade = clientWith({ token });
    await expire();

    await expect(gridcade.signIn()).rejects.toMatchObject({
      code: 'UNAUTHENTICATED',
      message: expect.stringContaining('expired'),
    });
    expect(gridcade.token).toBe(token);
  });

  test('asks once for each token that it needs, and leaves a stored guest alone', async () => {
    const { token } = await server.guest();
    const storage = { getItem: () => token, setItem: jest.fn() };
    const getToken = jest.fn(async () => jwt());
    const gridcade = clientWith({ getToken, storage });
    const ann = await signedIn().get(ME);

    expect(await gridcade.signIn()).toEqual(ann);
    await expire();
    expect(await Promise.all([gridcade.api.me(), gridcade.signIn()])).toEqual([ann, ann]);

    expect(getToken).toHaveBeenCalledTimes(2);
    expect(storage.setItem).not.toHaveBeenCalled();
  });

  test('keeps a live game and its moves going from token to token', async () => {
    const live = await watching(clientWith({ getToken: () => jwt() }));

    for (let token = 0; token < 3; token++) {
      const keyframe = next(live, 'frame');
      await expire();
      await Promise.all([keyframe, live.move('up')]);
    }

    while (live.revision < 3) await next(live, 'frame');
    expect(live).toMatchObject({ connection: 'live', revision: 3 });
  });

  test('keeps a live game going when getToken fails once', async () => {
    const getToken = jest.fn(async () => jwt()).mockRejectedValueOnce(new Error('Offline'));
    const live = await watching(clientWith({ token: jwt(), getToken }));
    const keyframe = next(live, 'frame');

    await expire();
    await keyframe;

    expect([live.connection, getToken.mock.calls.length]).toEqual(['live', 2]);
  });

  test.each<[string, () => string]>([
    ['gives tokens that are refused', () => jwt({ aud: 'shop', jti: server.timers.now() })],
    [
      'fails',
      () => {
        throw new Error('Signed out');
      },
    ],
  ])('gives up if the studio %s', async (_what, getToken) => {
    const gridcade = clientWith({ token: jwt(), getToken, retries: 1 });
    const error = next(await watching(gridcade), 'error');
    await expire();

    expect(await error).toMatchObject({ code: 'UNAUTHENTICATED' });
    await expect(gridcade.signIn()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  });
});

describe('with JWT_NAME_CLAIM', () => {
  test('that claim names a new player', async () => {
    environment.JWT_NAME_CLAIM = 'nickname';
    await server.restart();

    expect(await signedIn({ sub: 'eve', name: 'eve@example.com', nickname: 'Eve' }).get(ME)).toMatchObject({
      name: 'Eve',
    });
  });

  afterAll(() => void delete environment.JWT_NAME_CLAIM);
});

describe('with JWT_AUDIENCE_CLAIM', () => {
  test('that claim stands in for aud', async () => {
    environment.JWT_AUDIENCE_CLAIM = 'client_id';
    await server.restart();
    const claims = [{ aud: undefined, client_id: 'arcade' }, { client_id: 'shop' }, {}];

    const outcomes = await Promise.all(claims.map((it) => outcomeOf(signedIn(it).get(ME))));

    expect(outcomes).toEqual(['OK', 'UNAUTHENTICATED', 'UNAUTHENTICATED']);
  });

  afterAll(async () => {
    delete environment.JWT_AUDIENCE_CLAIM;
    await server.restart();
  });
});

describe('with GUESTS=off', () => {
  test('no guest is made or let in, while players sign in and anyone may watch', async () => {
    const guest = await server.guest();
    environment.GUESTS = 'off';
    await server.restart();
    const game = await signedIn().create('sokoban', { visibility: 'public' });

    expect(await outcomeOf(server.guest())).toBe('FORBIDDEN');
    expect(await outcomeOf(guest.get(ME))).toBe('UNAUTHENTICATED');
    expect(await outcomeOf(guest.post(`${ME}/token`))).toBe('UNAUTHENTICATED');
    expect(await server.anonymous.read(game)).toEqual({ ...game, mySeat: null, legalInputs: [] });
  });

  afterAll(async () => {
    delete environment.GUESTS;
    await server.restart();
  });
});
