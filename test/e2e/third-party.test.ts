import { Client, fetchExchange, type OperationResult, subscriptionExchange } from '@urql/core';
import { expect, test } from '@jest/globals';
import { auditServer } from 'graphql-http';
import { createClient } from 'graphql-ws';
import { WebSocket } from 'ws';
import { Stream } from '../support/stream.js';
import { useServer } from '../support/test-server.js';
import { CORRIDOR } from './levels.js';

const server = useServer();

/** Set up as urql's own manual says. */
function urql(token?: string) {
  const url = `${server.url}/graphql`;
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  const socket = createClient({
    url: url.replace('http', 'ws'),
    webSocketImpl: WebSocket,
    connectionParams: headers,
  });
  server.closeAfterTest({ close: async () => socket.dispose() });
  const subscriptions = subscriptionExchange({
    forwardSubscription: (request) => ({
      subscribe: (sink) => ({ unsubscribe: socket.subscribe({ ...request, query: request.query! }, sink) }),
    }),
  });
  return new Client({ url, fetchOptions: { headers }, exchanges: [fetchExchange, subscriptions] });
}

function dataOf({ data, error }: OperationResult) {
  if (error) throw error;
  return data;
}

test('urql signs in, and plays a game that it watches', async () => {
  const { createGuest } = dataOf(await urql().mutation('mutation { createGuest { token } }', {}));
  const client = urql(createGuest.token);
  const create =
    'mutation ($input: CreateSokobanGameInput) { game: createSokobanGame(input: $input) { id } }';
  const { id } = dataOf(await client.mutation(create, { input: CORRIDOR })).game;
  const stream = new Stream();
  const { unsubscribe } = client
    .subscription('subscription ($id: ID!) { sokobanTicks(id: $id) { status } }', { id })
    .subscribe(({ data, error }) => (error ? stream.end(error) : stream.push(data.sokobanTicks)));
  await stream.until(({ status }) => status === 'PLAYING');

  const move = 'mutation ($id: ID!) { moveSokoban(id: $id, input: { lurd: "rRR" }) { applied } }';
  expect(dataOf(await client.mutation(move, { id }))).toEqual({ moveSokoban: { applied: 3 } });

  await stream.until(({ status }) => status === 'WON');
  unsubscribe();
  const read = await client.query('query ($id: ID!) { sokobanGame(id: $id) { status } }', { id });
  expect(dataOf(read)).toEqual({ sokobanGame: { status: 'WON' } });
});

test.each([
  ['{ me { id } }', 'UNAUTHENTICATED'],
  ['{ nothing }', 'INVALID_INPUT'],
])('urql reads why %s is refused', async (query, code) => {
  const { error } = await urql().query(query, {});

  expect(error?.networkError).toBeUndefined();
  expect(error?.graphQLErrors.map(({ extensions }) => extensions.code)).toEqual([code]);
});

test('/graphql passes the audits of GraphQL over HTTP', async () => {
  const audits = await auditServer({ url: `${server.url}/graphql` });

  expect(audits.filter(({ name }) => name.startsWith('MUST')).length).toBeGreaterThan(10);
  expect(audits.filter(({ status }) => status !== 'ok').map(({ name }) => name)).toEqual([
    // On purpose: a body is read as JSON whatever its type, so that a bare `curl -d` works.
    'SHOULD respond with 4xx status code if content-type is not supplied on POST requests',
  ]);
});
