import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compare, median, round } from '../lib/figures.js';
import { guest, startGridcade } from '../lib/gridcade.js';
import { multiply } from '../lib/many-games.js';

const GAMES_A_PLAYER = 100;
const SAMPLES = 200;

/** One really played, ranked game. Its player's token opens the copies of player 0. */
async function playOne(environment) {
  const server = await startGridcade(environment);
  const player = await guest(server.url);
  const { id } = await player.rest('POST', '/v1/pacman/games', { ranked: true, clock: 'stepped' });
  await player.rest('POST', `/v1/pacman/games/${id}/steps`, { ticks: 36_000, direction: 'right' });
  await server.kill('SIGTERM');
  return { id, token: player.token };
}

async function medianMs(request) {
  const times = [];
  for (let i = 0; i < SAMPLES; i++) {
    const start = performance.now();
    await request(i);
    times.push(performance.now() - start);
  }
  return round(median(times), 2);
}

async function measure(count) {
  const folder = mkdtempSync(join(tmpdir(), 'gridcade-bench-'));
  const path = join(folder, 'saved.sqlite');
  const environment = { DATABASE_URL: `sqlite:${path}`, RATE_LIMIT_PER_PLAYER: '1000000' };
  const { id, token } = await playOne(environment);
  await multiply(path, id, count, GAMES_A_PLAYER);

  const start = performance.now();
  const server = await startGridcade(environment);
  const startUpMs = round(performance.now() - start, 0);
  const { rest } = await guest(server.url, token);
  const row = {
    startUpMs,
    restoreMs: await medianMs((i) =>
      rest('GET', `/v1/games/${String((i * 104_729) % count).padStart(8, '0')}`),
    ),
    listMs: await medianMs(() => rest('GET', '/v1/games?first=10')),
    leaderboardMs: await medianMs(() => rest('GET', '/v1/pacman/leaderboard?clock=stepped')),
    createMs: await medianMs(() => rest('POST', '/v1/pacman/games', {})),
  };
  await server.stop();
  rmSync(folder, { recursive: true });
  return row;
}

export async function saved() {
  const small = await measure(100_000);
  compare('Saved games', { '1,000,000': await measure(1_000_000), '100,000': small });
}
