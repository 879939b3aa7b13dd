import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { GRAPHQL_TRANSPORTS, STREAM_TRANSPORTS } from '../support/client.js';
import { outcomeOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';

const ME = '/v1/players/me';
const STUDIO_KEY = generateKeyPairSync('ed25519');
const OTHER_KEY = generateKeyPairSync('ed25519');

let keysAreDown = false;
const keyServer = createServer((_request, response) => {
  const keys = [{ ...STUDIO_KEY.publicKey.export({ format: 'jwk' }), kid: 'one' }];
  response.writeHead(keysAreDown ? 503 : 200).end(JSON.stringify({ keys }));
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
  const game = await signedIn({ sub: 'ada@example.com', name: 'Ada' }).create('sokoban');

  expect(game.player.name).toBe('Ada');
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
  expect(await signedIn().graphql('{ me { id name } }', {}, { via })).toEqual({
    me: await signedIn().get(ME),
  });
});

test.each<[string, () => string]>([
  ['another issuer', () => jwt({ iss: 'rival' })],
  ['another audience', () => jwt({ aud: 'shop' })],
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

  expect(await outcomeOf(ann.get(ME))).toBe('UNAVAILABLE');
  expect(await outcomeOf(ann.get(ME))).toBe('UNAVAILABLE');
  expect(server.takeFaults()).toEqual([expect.stringContaining('JWT_JWKS_URL gave no keys')]);
  expect(await outcomeOf((await server.guest()).get(ME))).toBe('OK');
  keysAreDown = false;
  expect(await outcomeOf(ann.get(ME))).toBe('OK');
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
    expect(await server.anonymous.read(game)).toEqual(game);
  });

  afterAll(async () => {
    delete environment.GUESTS;
    await server.restart();
  });
});
