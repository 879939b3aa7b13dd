// A worker thread: the guests who ask for costly things. Their large bodies would stall the thread that measures.
import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import WebSocket from 'ws';
import { COSTLY_REQUESTS } from './costly-requests.js';

const REQUESTS_AT_ONCE = 6;
const { url, socketUrl, name, guests } = workerData;

/** With `node:http`, since `fetch` copies each body, and takes CPU that the server needs. */
async function send(method, path, body, { headers, signal }) {
  const bytes = body && !Buffer.isBuffer(body) ? JSON.stringify(body) : body;
  const response = await new Promise((resolve, reject) =>
    request(url + path, { method, headers, signal }, resolve)
      .on('error', reject)
      .end(bytes),
  );
  const chunks = [];
  for await (const chunk of response) if (!path.endsWith('/ticks')) chunks.push(chunk);
  const status = response.statusCode;
  const ok = status < 400 && chunks[0]?.toString('latin1', 0, 9) !== '{"errors"';
  return { ok, status, json: () => JSON.parse(Buffer.concat(chunks)) };
}

async function guestAt(address) {
  const from = { 'content-type': 'application/json', 'x-forwarded-for': address };
  const anonymous = (method, path, body) => send(method, path, body, { headers: from });
  const own = {
    ...from,
    authorization: `Bearer ${(await anonymous('POST', '/v1/players', {})).json().token}`,
  };
  const ask = (method, path, body, { headers, signal } = {}) =>
    send(method, path, body, { headers: { ...own, ...headers }, signal });
  const must = async (...asked) => {
    const answer = await ask(...asked);
    if (answer.status === 429) return sleep(500).then(() => must(...asked));
    if (!answer.ok) throw new Error(`${asked[1]}: ${answer.json().detail}`);
    return answer.json();
  };
  const subscribe = async (queries) => {
    const socket = new WebSocket(`${socketUrl}/graphql`, 'graphql-transport-ws', { headers: own });
    await once(socket, 'open');
    socket.send('{"type":"connection_init"}');
    await once(socket, 'message');
    for (const [id, query] of queries.entries())
      socket.send(JSON.stringify({ type: 'subscribe', id: `${id}`, payload: { query } }));
  };
  return { anonymous, ask, must, subscribe, watch: (path) => void ask('GET', path).catch(() => undefined) };
}

const counts = { answered: 0, refused: 0, abandoned: 0 };

async function repeat(ask) {
  for (;;) {
    const outcome = await ask().then(
      ({ ok }) => (ok ? 'answered' : 'refused'),
      () => 'abandoned',
    );
    counts[outcome]++;
    if (outcome !== 'answered') await sleep(100);
  }
}

const requests = [];
for (let n = 1; n <= guests; n++) requests.push(await COSTLY_REQUESTS[name](await guestAt(`10.0.0.${n}`)));
parentPort.postMessage('ready');

await once(parentPort, 'message');
for (const ask of requests) for (let n = 0; n < REQUESTS_AT_ONCE; n++) void repeat(ask);

await once(parentPort, 'message');
parentPort.postMessage(counts);
