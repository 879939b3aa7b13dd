// usage: node bench/boards.js [sqlite|postgres] [RESULTS]
// Pages of a leaderboard, of a daily board and of ratings over REST, with one result and one rating for each of a million players.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openDatabase } from '../dist/src/infra/open-storage.js';
import { LeaderboardRepository } from '../dist/src/infra/typeorm/leaderboard-repository.js';
import { PeriodsAndRanks1798354800000 as PeriodsAndRanks } from '../dist/src/infra/typeorm/migrations/1798354800000-periods-and-ranks.js';
import { startServices } from '../scripts/services.js';
import { median, quantile, round } from './lib/figures.js';
import { guest, startGridcade } from './lib/gridcade.js';

const SAMPLES = 100;
const LEADERBOARD = '/v1/pacman/leaderboard?clock=stepped';
const RATINGS = '/v1/turf/ratings?';
const DAILY = '/v1/xonix/daily?';
const DAY_MS = 86_400_000;

const [engine = 'sqlite', results = '1000000'] = process.argv.slice(2);
const count = Number(results);
const folder = mkdtempSync(join(tmpdir(), 'gridcade-bench-'));
const services = engine === 'postgres' ? await startServices() : undefined;
const environment = {
  DATABASE_URL: services?.databaseUrl ?? `sqlite:${join(folder, 'boards.sqlite')}`,
  RATE_LIMIT: 'off',
};

/** Three players who really play a ranked game each, to be moved to the top, the middle and the very bottom. */
async function playThree() {
  const server = await startGridcade(environment);
  const players = [];
  for (const [where, first, rating, streak] of [
    ['top', -99_999, 3000, 3650],
    ['middle', -5000, 1100, 3],
    ['bottom', 1, 0, 3],
  ]) {
    const { rest, token } = await guest(server.url);
    const { id } = await rest('POST', '/v1/pacman/games', { ranked: true, clock: 'stepped' });
    await rest('POST', `/v1/pacman/games/${id}/steps`, { ticks: 36_000 });
    players.push({ where, first, rating, streak, token, gameId: id });
  }
  await server.kill('SIGTERM');
  return players;
}

/** Copies a game in SQL, as playing a million would take hours. Half of all scores, and of all ratings, are equal. */
async function fill(database, players) {
  const [{ at }] = await database.reader.query('SELECT at FROM results LIMIT 1');
  const numbers = `WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < ${count - players.length - 1})`;
  const id = services ? "lpad(to_hex(i * 2147), 8, '0')" : "printf('%08x', i * 2147)";
  const spread = (equal, span) => `CASE WHEN i % 2 = 0 THEN ${equal} ELSE (i % 99991) * 7919 % ${span} END`;
  const result = {
    game_id: id,
    player_id: id,
    first: `-${spread(5000, 10_000)}`,
    at: `${at} - ${count / 2000} + i / 1000.0`,
  };
  await database.write(async (runner) => {
    await runner.query(
      services ? 'SET LOCAL idle_in_transaction_session_timeout = 0' : 'PRAGMA cache_size = -500000',
    );
    // So the results are there before periods and ranks are, as after an upgrade from release 1.0.0.
    await new PeriodsAndRanks().down(runner);
    const copy = async (table, where, changes) => {
      const [row] = await runner.query(`SELECT * FROM ${table} LIMIT 1`);
      const values = Object.keys(row).map((column) => changes[column] ?? `"${column}"`);
      await runner.query(
        `${numbers} INSERT INTO ${table} SELECT ${values} FROM n, (SELECT * FROM ${table} WHERE ${where} LIMIT 1) AS one`,
      );
    };
    const ofGame = `game_id = '${players[0].gameId}'`;
    await copy('players', 'true', { id });
    await copy('games', 'true', { id, player_id: id });
    for (const table of ['results', 'standings']) await copy(table, ofGame, result);
    for (const { gameId, first, rating } of players) {
      for (const table of ['results', 'standings'])
        await runner.query(`UPDATE ${table} SET first = ${first}, at = ${at} WHERE game_id = '${gameId}'`);
      await runner.query(`INSERT INTO ratings (player_id, kind, mu, sigma, rating, games)
        SELECT player_id, 'turf', 25, 8, ${rating}, 1 FROM results WHERE game_id = '${gameId}'`);
    }
    await copy('ratings', 'true', { player_id: id, rating: `100 + ${spread(1000, 2000)}` });
  });
}

/** Copies the leaderboard to today's challenge, and gives the three their streaks. */
async function fillDaily(runner, players) {
  const today = Math.floor(Date.now() / DAY_MS);
  await runner.query(`INSERT INTO standings (player_id, chart, first, second, game_id, at)
    SELECT player_id, 'daily/xonix/${new Date().toISOString().slice(0, 10)}', first, second, game_id, at
    FROM standings WHERE ends_at IS NULL`);
  for (const { gameId, streak } of players)
    await runner.query(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${streak})
      INSERT INTO daily_attempts SELECT player_id, 'xonix', ${today - streak} + i, game_id, i
      FROM n, results WHERE game_id = '${gameId}'`);
}

/** The slow way. */
async function trueRanks({ reader }, { gameId }) {
  const [own] = await reader.query('SELECT * FROM standings WHERE game_id = $1 AND ends_at IS NULL', [
    gameId,
  ]);
  const [{ board, rating }] = await reader.query(
    `SELECT (SELECT count(*) FROM standings WHERE chart = $1 AND (first, second, at, game_id) <= ($2, $3, $4, $5)) AS board,
    (SELECT count(*) FROM ratings WHERE (rating, player_id) >= (SELECT rating, player_id FROM ratings WHERE player_id = $6)) AS rating`,
    [own.chart, own.first, own.second, own.at, gameId, own.player_id],
  );
  return {
    id: own.player_id,
    [LEADERBOARD]: Number(board),
    [DAILY]: Number(board),
    [RATINGS]: Number(rating),
  };
}

async function time(request) {
  const times = [];
  for (let i = -SAMPLES / 2; i < SAMPLES; i++) {
    const start = performance.now();
    await request();
    if (i >= 0) times.push(performance.now() - start);
  }
  return { medianMs: round(median(times)), p95Ms: round(quantile(times, 0.95)) };
}

async function report(what, work) {
  const start = performance.now();
  await work();
  console.log(`${what} in ${round((performance.now() - start) / 1000)} s`);
}

async function prepare(players) {
  let database = await openDatabase(environment.DATABASE_URL, [], 'copier');
  await report('Filled', () => fill(database, players));
  await database.close();
  database = await openDatabase(environment.DATABASE_URL, [], 'copier');
  await report('Migrated', () => database.write((runner) => new PeriodsAndRanks().up(runner)));
  await database.write((runner) => fillDaily(runner, players));
  if (services) await database.reader.query('VACUUM ANALYZE standings, ratings, players');
  // What a server does in the background once it has started.
  const leaderboards = new LeaderboardRepository(database);
  await report('Split into rank buckets', async () => {
    while (await leaderboards.tidy(0));
  });
  for (const player of players) player.truth = await trueRanks(database, player);
  await database.close();
}

async function measure(server, players) {
  const rows = {};
  for (const { where, token, truth, streak } of players) {
    const { rest } = await guest(server.url, token);
    if ((await rest('GET', DAILY)).me.streak !== streak) throw new Error(`The streak should be ${streak}`);
    rows[`daily, first page for the ${where}, streak ${streak}`] = await time(() => rest('GET', DAILY));
    for (const [name, path] of Object.entries({ leaderboard: LEADERBOARD, daily: DAILY, ratings: RATINGS })) {
      const around = () => rest('GET', `${path}&around=me`);
      const { rank } = (await around()).items.find(({ player }) => player.id === truth.id);
      if (rank !== truth[path]) throw new Error(`Rank ${rank} of ${name} should be ${truth[path]}`);
      rows[`${name}, around the ${where}`] = { ...(await time(around)), rank };
    }
  }
  const { rest } = await guest(server.url);
  for (const period of ['all', 'day', 'week'])
    rows[`first page of ${period}`] = await time(() => rest('GET', `${LEADERBOARD}&period=${period}`));
  return rows;
}

let server;
try {
  const players = await playThree();
  await prepare(players);
  server = await startGridcade(environment);
  console.log(`${count.toLocaleString('en')} results on ${engine}`);
  console.table(await measure(server, players));
} finally {
  await server?.stop();
  await services?.stop();
  rmSync(folder, { recursive: true });
}
