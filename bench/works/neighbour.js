import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { startServices } from '../../scripts/services.js';
import { COSTLY_REQUESTS } from '../lib/costly-requests.js';
import { Crowd } from '../lib/crowd.js';
import { round } from '../lib/figures.js';
import { startGridcade } from '../lib/gridcade.js';
import { gridcade } from '../lib/system.js';

const GAMES = 100;
const WINDOW_MS = Number(process.env.SECONDS_A_ROW ?? 5) * 1000;
/** `games` or `sockets`: which of the neighbours' things are on a second node of a cluster. */
const { OTHER_NODE } = process.env;

/** With the default limits. The bench poses as a proxy, so that each neighbour has an address of its own. */
function startLimited(services) {
  const cluster = services && { DATABASE_URL: services.databaseUrl, NATS_URL: services.natsUrl };
  return startGridcade({ RATE_LIMIT_PER_ADDRESS: '4000', TRUSTED_PROXIES: '127.0.0.1', ...cluster }, [
    '--max-old-space-size=1024',
  ]);
}

async function slowestHealthCheck(url, signal) {
  let slowestMs = 0;
  while (!signal.aborted) {
    const startMs = performance.now();
    await (await fetch(`${url}/healthz`)).text();
    slowestMs = Math.max(slowestMs, performance.now() - startMs);
    await sleep(50);
  }
  return round(slowestMs);
}

async function beside(name, guests) {
  const services = OTHER_NODE && (await startServices());
  const crowd = await Crowd.on({ ...gridcade, start: () => startLimited(services) });
  const other = services && (await startLimited(services));
  const { url } = crowd.server;
  const urlFor = (part) => (OTHER_NODE === part ? other.url : url);
  const neighbours = new Worker(new URL('../lib/neighbours.js', import.meta.url), {
    workerData: { url: urlFor('games'), socketUrl: urlFor('sockets'), name, guests },
  });
  await once(neighbours, 'message');
  await crowd.addGames(GAMES);
  await sleep(1000);

  neighbours.postMessage('start');
  const [{ tickHz, p99LateMs, cpuUs }, healthzMs] = await Promise.all([
    crowd.measure(1, WINDOW_MS),
    slowestHealthCheck(url, AbortSignal.timeout(WINDOW_MS)),
  ]);
  neighbours.postMessage('stop');
  const [counts] = await once(neighbours, 'message');
  await neighbours.terminate();
  await crowd.stop();
  await other?.stop();
  await services?.stop();
  // Long requests may all be still under way, and then only the CPU shows that they were being served.
  return { tickHz, p99LateMs, healthzMs, cpuPercent: Math.round((cpuUs * GAMES) / 10_000), ...counts };
}

/** `COSTLY=frames,fork` runs only those, `GUESTS=10` only with so many, and `SECONDS_A_ROW=60` for longer. */
export async function neighbour() {
  const rows = {};
  for (const name of process.env.COSTLY?.split(',') ?? Object.keys(COSTLY_REQUESTS))
    for (const guests of process.env.GUESTS?.split(',') ?? [1, 10])
      rows[`${name} × ${guests}`] = await beside(name, guests);
  console.log('100 live games beside costly requests, in a 1 GB heap');
  console.table(rows);
}
