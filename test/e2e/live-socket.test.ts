// The subprotocol of gridcade/client, spoken by hand so as to do what that client would not.
import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import WebSocket from 'ws';
import { settle } from '../support/fake-timers.js';
import { useServer } from '../support/test-server.js';
import { CORRIDOR } from './levels.js';
import games from './synced/games.js';

const server = useServer({ RATE_LIMIT: 'off' }, games);

async function connect(token?: string) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/graphql`, 'gridcade.1');
  server.closeAfterTest({ close: () => socket.terminate() });
  const received: any[] = [];
  socket.on('message', (text) => received.push(JSON.parse(String(text))));
  await once(socket, 'open');
  const send = (message: unknown) => socket.send(JSON.stringify(message));
  const to = (call: number) => received.filter((it) => it[0] === call);
  const until = async (call: number, count = 1) => {
    while (to(call).length < count) await once(socket, 'message');
    return to(call).at(-1);
  };
  if (token) send({ token });
  return { socket, send, to, until };
}

test('a move gets its report without the game, and the stream a patch of what changed', async () => {
  const ann = await server.guest();
  const { id } = await ann.create('sokoban', CORRIDOR);
  const { send, until } = await connect(ann.token);
  send({ call: 'sokobanTicks', args: { id } });
  expect(await until(1)).toMatchObject([1, [{ gameId: id, revision: 0 }]]);

  const move = { call: 'moveSokoban', args: { id }, input: { direction: 'right' }, idempotencyKey: 'first' };
  send(move);
  send(move);

  const [, report] = await until(2);
  expect(Object.keys(report).sort()).toEqual(['applied', 'blocked', 'events']);
  expect(await until(3)).toEqual([3, report]);
  const [, patch] = await until(1, 2);
  expect(patch).toMatchObject({ revision: 1, state: { moves: 1 } });
  expect(patch).not.toHaveProperty('seats');
});

test('a packed input goes to the game of the last one that was written out', async () => {
  const ann = await server.guest();
  const [first, second] = [await ann.create('echo'), await ann.create('echo')];
  const { send, until } = await connect(ann.token);

  send([1, 1, 1, { word: 'lost' }]);
  for (const { id } of [first, second])
    send({ call: 'sendInput', args: { id }, input: { seq: 1, input: { word: 'one' } } });
  send([2, 5, 1, { word: 'two' }, 1]);
  send([3, null, 0, { word: 'held' }]);
  send(['4', {}, -1]);

  expect(await until(1)).toMatchObject([1, null, { code: 'INVALID_INPUT', detail: 'id: Required' }]);
  expect(await until(4)).toEqual([4, { appliedAtTick: 5, highestSeq: 2 }]);
  expect(await until(6)).toMatchObject([6, null, { code: 'INVALID_INPUT' }]);
  await until(5);
  await server.passMs(2000);
  expect((await ann.read(first)).state.words).toEqual(['one']);
  expect((await ann.read(second)).state.words).toEqual(['one', 'two', 'held']);
});

test.each([
  ['no token', { call: 'moveSokoban', args: { id: 'a' } }, 'UNAUTHENTICATED'],
  ['an operation that is not for live games', { call: 'createGuest' }, 'KIND_NOT_SERVED'],
  ['arguments that are no object', { call: 'sokobanTicks', args: 7 }, 'INVALID_INPUT'],
  ['more than 1 MB', { call: 'kinds', input: 'x'.repeat(2 ** 20) }, 'LIMIT_EXCEEDED'],
])('a call with %s is refused, and the socket goes on', async (_what, call, code) => {
  const { send, until } = await connect();
  send(call);
  send({ call: 'kinds' });

  expect(await until(1)).toMatchObject([1, null, { code }]);
  expect((await until(2))[1].items.length).toBeGreaterThan(0);
});

test.each(['', '{', 'null', '{"call":7}'])(
  'the message %j closes the socket, with the cause',
  async (text) => {
    const { socket } = await connect();
    socket.send(text);

    const [code, reason] = await once(socket, 'close');
    expect([code, String(reason)]).toEqual([1008, 'This is not a message of gridcade/client.']);
  },
);

test('a socket has at most 100 streams, and one that is cancelled makes room', async () => {
  const ann = await server.guest();
  const { id } = await ann.create('sokoban', CORRIDOR);
  const { send, until } = await connect(ann.token);
  for (let call = 1; call <= 101; call++) send({ call: 'sokobanTicks', args: { id } });
  expect(await until(101)).toMatchObject([101, null, { code: 'LIMIT_EXCEEDED' }]);
  await until(1);

  send({ cancel: 1 });
  expect(await until(1, 2)).toEqual([1]);
  send({ call: 'sokobanTicks', args: { id } });

  expect(await until(102)).toMatchObject([102, [{ gameId: id }]]);
});

test('on a busy server, the receipt of an input that acts as foreseen waits for the next message, or a second', async () => {
  const ann = await server.guest();
  const { id } = await ann.create('echo', { clock: 'stepped' });
  const passUntil = async (fits: () => boolean) => {
    while (!fits()) await server.passMs(1).then(settle);
  };
  const crowd = await Promise.all(Array.from({ length: 160 }, () => connect()));
  for (const { send } of crowd) send({ call: 'sendInput' });
  await passUntil(() => crowd.every(({ to }) => to(1).length > 0));
  for (const { send } of crowd) send({ call: 'sendInput' });
  await passUntil(() => crowd.every(({ to }) => to(2).length > 0));
  const { send, to, until } = await connect(ann.token);
  const sendAndSave = async (seq: number, atTick: number) => {
    send({ call: 'sendInput', args: { id }, input: { seq, atTick, input: { word: 'hey' } } });
    while ((await ann.read({ id, kind: 'echo' })).revision < seq) await server.passMs(1);
    await settle();
  };

  await sendAndSave(1, 5);
  expect(to(1)).toEqual([]);
  await sendAndSave(2, 5);
  expect([await until(2), ...to(1)]).toMatchObject([
    [2, { appliedAtTick: 6 }],
    [1, { appliedAtTick: 5 }],
  ]);

  await sendAndSave(3, 9);
  expect(to(3)).toEqual([]);
  await server.passMs(1000);
  expect(await until(3)).toMatchObject([3, { appliedAtTick: 9 }]);
});
