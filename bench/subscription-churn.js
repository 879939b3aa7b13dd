// Subscribes and unsubscribes many times, and fails if the server's heap grows with it.
// Usage: node bench/subscription-churn.js [CYCLES]
import { guest, startGridcade } from './lib/gridcade.js';

const CYCLES = Number(process.argv[2] ?? 100_000);
const WARM_UP = 10_000;
const AT_ONCE = 50;
/** Less than the smallest object that a cycle could leave behind. */
const MAX_BYTES_A_CYCLE = 16;
const TICKS = 'subscription ($id: ID!) { sokobanTicks(id: $id) { revision } }';

const server = await startGridcade({ RATE_LIMIT: 'off' });
const client = await guest(server.url);
const { id } = await client.rest('POST', '/v1/sokoban/games', {});

function cycle() {
  return new Promise((resolve) => {
    const unsubscribe = client.subscribe(TICKS, { id }, () => resolve(unsubscribe()));
  });
}

async function heapAfter(cycles) {
  for (let done = 0; done < cycles; done += AT_ONCE)
    await Promise.all(Array.from({ length: AT_ONCE }, cycle));
  // Messages keep their order, so by this answer the server has seen the last unsubscription.
  await client.mutate('{ __typename }');
  return (await server.ask('memory')).heapUsed;
}

const before = await heapAfter(WARM_UP);
const after = await heapAfter(CYCLES);
await client.close();
void server.stop();

const megabytes = (bytes) => (bytes / 2 ** 20).toFixed(1);
const bytesACycle = (after - before) / CYCLES;
console.log(
  `${CYCLES} cycles: heap ${megabytes(before)} MB to ${megabytes(after)} MB, ${bytesACycle.toFixed(1)} bytes a cycle`,
);
if (bytesACycle > MAX_BYTES_A_CYCLE) process.exitCode = 1;
