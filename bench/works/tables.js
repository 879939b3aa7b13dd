import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import sqlite3 from 'sqlite3';
import { SeededRandom } from '../../dist/src/domain/games/common/seeded-random.js';
import { Crowd } from '../lib/crowd.js';
import { compare, median, quantile, round } from '../lib/figures.js';
import { guest } from '../lib/gridcade.js';
import { studio } from '../lib/studio.js';
import { gridcade } from '../lib/system.js';

/** A hundred a second, each from a player of their own. */
export async function matches() {
  const server = await studio.start();
  const players = [];
  while (players.length < 1000) players.push(await guest(server.url));
  const timesMs = await Promise.all(
    players.map(async ({ rest }, index) => {
      await sleep(index * 10);
      const startMs = performance.now();
      await rest('POST', '/v1/nim/matches', {});
      return performance.now() - startMs;
    }),
  );
  await server.stop();
  compare('100 requests for a match a second', {
    Gridcade: { medianMs: round(median(timesMs)), p99Ms: round(quantile(timesMs, 0.99)) },
  });
}

async function atRest(server) {
  await sleep(10_000);
  const from = await server.ask('cpu');
  await sleep(10_000);
  const { cpuUs, gamesInMemory } = await server.ask('cpu');
  const heapMiB = round((await server.ask('memory')).heapUsed / 2 ** 20);
  await server.kill('SIGTERM');
  return { cpuPercent: round((cpuUs - from.cpuUs) / 100_000, 2), gamesInMemory, heapMiB };
}

/** Has `create` make some games with two guests, and copies them in SQL until there are 100,000. */
async function manyAtRest(title, count, create) {
  const folder = mkdtempSync(join(tmpdir(), 'gridcade-bench-'));
  const path = join(folder, 'bench.sqlite');
  const start = () => studio.start({ DATABASE_URL: `sqlite:${path}` });
  const server = await start();
  await create(await guest(server.url), await guest(server.url));
  await server.kill('SIGTERM');
  const few = await atRest(await start());

  const database = new sqlite3.Database(path);
  const copy = (
    table,
    key,
  ) => `CREATE TEMP TABLE it AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${100_000 / count - 1})
    SELECT ${table}.*, i FROM ${table}, n; UPDATE it SET ${key} = ${key} || i; ALTER TABLE it DROP COLUMN i; INSERT INTO ${table} SELECT * FROM it; DROP TABLE it;`;
  await promisify(database.exec.bind(database))(
    copy('games', 'id') + copy('setups', 'game_id') + copy('seats', 'game_id'),
  );
  await promisify(database.close.bind(database))();
  compare(title, {
    '100,000 games': await atRest(await start()),
    [`${count} games`]: few,
  });
  rmSync(folder, { recursive: true });
}

async function startGame([host, other], kind, options) {
  const { id, invite } = await host.rest('POST', `/v1/${kind}/games`, { seats: 2, ...options });
  return other.rest('POST', `/v1/games/${id}/join`, { invite });
}

export function waiting() {
  return manyAtRest(
    'A server at rest, with games that wait on a clock or for a seat',
    2,
    async (ann, bob) => {
      await ann.rest('POST', '/v1/nim/games', { seats: 2 });
      await startGame([ann, bob], 'nim', { turnSeconds: 60 });
    },
  );
}

export function longTimers() {
  return manyAtRest('A server at rest, with games on timers of a day', 2, async (...players) => {
    for (let game = 0; game < 2; game++) await startGame(players, 'rounds', { seconds: 86_400 });
  });
}

async function inBatches(items, work) {
  const results = [];
  while (results.length < items.length)
    results.push(...(await Promise.all(items.slice(results.length, results.length + 50).map(work))));
  return results;
}

/** Both players of each game stream it. A timer is late by the time from its `endsAt` until the next frame arrives. */
export async function timers() {
  const [games, seconds, rounds] = [1000, 5, 4];
  const server = await studio.start();
  const newPair = () => Promise.all([guest(server.url), guest(server.url)]);
  const pairs = await inBatches(Array.from({ length: games }), newPair);
  const ticks =
    'subscription ($id: ID!) { frame: roundsTicks(id: $id) { timer { id endsAt } state { round } } }';
  const firings = [];
  const watch = ({ subscribe }, id) =>
    new Promise((resolve) => {
      let last;
      subscribe(ticks, { id }, ({ frame: { timer } }) => {
        if (last && last.id !== timer.id)
          firings.push({ dueAt: Date.parse(last.endsAt), seenAt: Date.now() });
        last = timer;
        resolve();
      });
    });
  // Spread over one period of the timer, as games that began on their own would be.
  const started = await Promise.all(
    pairs.map((pair, index) =>
      sleep((index * seconds * 1000) / games).then(() => startGame(pair, 'rounds', { seconds })),
    ),
  );
  await inBatches([...pairs.entries()], ([index, pair]) =>
    Promise.all(pair.map((player) => watch(player, started[index].id))),
  );

  await sleep(seconds * 1000);
  const [from, fromAt] = [await server.ask('cpu'), Date.now()];
  await sleep(rounds * seconds * 1000);
  const [to, toAt] = [await server.ask('cpu'), Date.now()];
  // A timer that was due in that time counts, however late it comes.
  await sleep(seconds * 1000);
  await Promise.all(pairs.flat().map(({ close }) => close()));
  await server.stop();

  const lateMs = firings
    .filter(({ dueAt }) => dueAt >= fromAt && dueAt < toAt)
    .map(({ dueAt, seenAt }) => seenAt - dueAt);
  compare('1,000 games on timers of 5 seconds, as their players see them', {
    Gridcade: {
      firingsPerGame: round(lateMs.length / 2 / games, 2),
      leastLateMs: quantile(lateMs, 0),
      medianLateMs: median(lateMs),
      p99LateMs: quantile(lateMs, 0.99),
      cpuPercent: round((to.cpuUs - from.cpuUs) / 10 / (toAt - fromAt)),
      loadAverage: round(loadavg()[0]),
    },
  });
}

/** Answers whether the bot won. */
async function playAtRandom({ rest, subscribe }, random) {
  const { id } = await rest('POST', '/v1/connect-four/games', { bots: 1 });
  const ticks =
    'subscription ($id: ID!) { frame: connectFourTicks(id: $id) { status legalInputs { column } seats { outcome } } }';
  return new Promise((resolve) => {
    subscribe(ticks, { id }, ({ frame: { status, legalInputs, seats } }) => {
      if (status === 'FINISHED') resolve(seats[1].outcome === 'WON');
      else if (legalInputs.length > 0)
        void rest('POST', `/v1/connect-four/games/${id}/moves`, legalInputs[random.pick(legalInputs.length)]);
    });
  });
}

export async function bots() {
  const crowd = await Crowd.on({ ...gridcade, start: studio.start });
  await crowd.addGames(100);
  const [player, random] = [await guest(crowd.server.url), SeededRandom.seeded(1)];
  const measuring = crowd.measure(5, 10_000);
  let won = 0;
  for (let game = 0; game < 100; game++) won += await playAtRandom(player, random);
  const { tickHz, p99LateMs } = await measuring;
  await player.close();
  await crowd.stop();
  compare('The bot against a random player at Connect Four, beside 100 live games', {
    Gridcade: { won, tickHz, p99LateMs },
  });
}
