import { beforeEach, describe, expect, test } from '@jest/globals';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { type Client, pathOf } from '../support/client.js';
import { useServer } from '../support/test-server.js';
import { HALL } from './levels.js';

const server = useServer();
let ann: Client;
beforeEach(async () => void (ann = await server.guest()));

const ask = (method: string, path: string, headers?: Record<string, string>) =>
  fetch(server.url + path, { method, headers: { authorization: `Bearer ${ann.token}`, ...headers } });

describe('the guest’s cookie', () => {
  const keep = async (headers = {}) =>
    (await ask('PUT', '/guest/cookie', headers)).headers.get('set-cookie')!;

  test('gives the token back, and opens nothing by itself', async () => {
    const headers = { cookie: (await keep()).split(';')[0] };

    expect(await (await fetch(`${server.url}/guest/cookie`, { headers })).text()).toBe(ann.token);
    expect((await fetch(`${server.url}/v1/players/me`, { headers })).status).toBe(401);
  });

  test('is for HTTPS only if its page is, and holds nothing but a guest’s token', async () => {
    expect(await keep({ origin: 'https://example.com' })).toMatch(/; HttpOnly; Secure; SameSite=Strict$/);
    expect(await keep({ authorization: 'Bearer a;Domain=b' })).toMatch(
      /^[\w-]+=; Max-Age=0; HttpOnly; SameSite/,
    );
  });

  test('is out of reach of other origins', async () => {
    const asked = { origin: 'https://example.com', 'access-control-request-method': 'PUT' };
    const { headers } = await ask('OPTIONS', '/guest/cookie', asked);

    expect(headers.get('access-control-allow-methods')).not.toContain('PUT');
    expect(headers.has('access-control-allow-credentials')).toBe(false);
  });
});

describe('HEAD', () => {
  test.each(['/healthz', '/readyz', '/v1/players/me', '/v1/games/none', '/graphql?query={__typename}'])(
    'answers %s as GET does',
    async (path) => {
      const outline = ({ status, headers }: Response) => [
        status,
        headers.get('content-type'),
        headers.get('content-length'),
      ];
      expect(outline(await ask('HEAD', path))).toEqual(outline(await ask('GET', path)));
    },
  );

  test('of a stream ends, and leaves nobody subscribed', async () => {
    const answer = await ask('HEAD', `${pathOf(await ann.create('pacman'))}/ticks`);

    expect([answer.status, answer.headers.get('content-type')]).toEqual([
      200,
      'text/event-stream; charset=utf-8',
    ]);
    expect(await server.metrics()).toMatch(/^gridcade_subscribers 0$/m);
    expect((await ask('HEAD', '/v1/pacman/games/none/ticks')).status).toBe(404);
  });
});

test('a finished game’s stream is sent once, and a reconnect is told to stop', async () => {
  const game = await ann.create('pacman', { clock: 'stepped', lives: 1 });
  await ann.step(game, { ticks: 36_000 });
  const path = `${pathOf(game)}/ticks`;

  const first = await (await ask('GET', path)).text();
  const [, id] = /^event: frame\ndata: .*\n\nevent: complete\ndata: {}\nid: (.+)\n\n$/.exec(first)!;
  const again = await ask('GET', path, { 'last-event-id': id });

  expect([again.status, await again.text()]).toEqual([204, '']);
  expect((await ask('GET', path, { 'last-event-id': id, authorization: '' })).status).toBe(404);
});

test.each([
  ['', 'Bearer'],
  ['Basic YTpi', 'Bearer'],
  ['Bearer wrong', 'Bearer error="invalid_token"'],
])('the authorization "%s" is challenged with %s', async (authorization, challenge) => {
  const { headers } = await ask('GET', '/v1/players/me', { authorization });
  expect(headers.get('www-authenticate')).toBe(challenge);
});

test.each([
  ['"8e03978e"', '8e03978e', 1],
  [String.raw`"a\"b\\"`, 'a"b\\', 1],
  ['"open', 'open', 2],
])('the idempotency keys %s and %s make %i moves', async (first, second, revision) => {
  const game = await ann.create('sokoban', HALL);
  for (const key of [first, second]) await ann.move(game, { direction: 'down' }, { key });

  expect(await ann.read(game)).toMatchObject({ revision });
});

describe('a WebSocket’s token', () => {
  async function whoAmI(connectionParams: Record<string, unknown>, authorization?: string) {
    const client = createClient({
      url: `${server.url.replace('http', 'ws')}/graphql`,
      connectionParams,
      webSocketImpl: class extends WebSocket {
        constructor(url: string, protocol: string) {
          super(url, protocol, { headers: authorization ? { authorization } : {} });
        }
      },
    });
    const { value } = await client.iterate({ query: '{ me { id } }' }).next();
    await client.dispose();
    return value.data?.me.id ?? value.errors[0].message;
  }

  test('may be in the upgrade request or among the hello’s headers, and the hello comes first', async () => {
    const token = `Bearer ${ann.token}`;
    const answers = await Promise.all([
      whoAmI({}, token),
      whoAmI({ authorization: '', headers: null }, token),
      whoAmI({ headers: { authorization: token } }),
      whoAmI({ headers: { Authorization: token } }, 'Bearer wrong'),
      whoAmI({ Authorization: token }, 'Bearer wrong'),
    ]);
    expect(answers).toEqual(Array(5).fill(ann.player!.id));
  });

  test('is not a proxy’s password', async () => {
    expect(await whoAmI({}, 'Basic YTpi')).toBe(await whoAmI({}));
  });
});
