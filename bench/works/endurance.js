import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Crowd } from '../lib/crowd.js';
import { medians, round } from '../lib/figures.js';
import { guest } from '../lib/gridcade.js';
import { gridcade, gridcadeFor } from '../lib/system.js';

const LEVEL = '##########\n#@ $  $ .#\n#  $ #  .#\n#  # $  .#\n#       .#\n##########\n\n';
/** Far beyond the solver, so it searches for all its time. */
const HARD = readFileSync(new URL('../../test/fixtures/one-door.xsb', import.meta.url), 'utf8');

/** Tick lateness of 500 games while long work runs beside them. */
export async function interference() {
  const crowd = await Crowd.on(gridcade);
  await crowd.addGames(500);
  await sleep(5000);
  const player = await guest(crowd.server.url);
  const rows = {};
  const during = async (name, work) => {
    const rounds = [];
    while (rounds.length < 3) {
      const [{ tickHz, p99LateMs }] = await Promise.all([crowd.measure(1, 5000), work()]);
      rounds.push({ tickHz, p99LateMs });
    }
    rows[name] = medians(rounds);
  };
  await during('nothing', () => undefined);
  await during('the solver', async () => {
    const { result } = await player.rest('POST', '/v1/sokoban/solutions', { level: { text: HARD } });
    if (result !== 'gave_up') throw new Error(`The solver did not search for all its time: ${result}`);
  });
  await during('an import of 20,000 levels', () =>
    player.rest('POST', '/v1/sokoban/collections', LEVEL.repeat(20_000)),
  );
  await crowd.addGames(50, gridcadeFor('pacman', { autopilot: true }));
  await sleep(5000);
  await during('50 more games, on autopilot', () => undefined);
  console.log('500 live games, beside');
  console.table(rows);
  await crowd.stop();
}

/** Ten minutes of 500 steered games, a row a minute. */
export async function soak() {
  const crowd = await Crowd.on(gridcade);
  await crowd.addGames(500);
  crowd.steer(2);
  const rows = {};
  for (let minute = 1; minute <= 10; minute++) {
    const { tickHz, p99LateMs } = await crowd.measure(1, 60_000);
    const [{ rss, heapUsed }, { walBytes }] = [
      await crowd.server.ask('memory'),
      await crowd.server.ask('cpu'),
    ];
    rows[minute] = {
      tickHz,
      p99LateMs,
      rssMiB: round(rss / 2 ** 20),
      heapMiB: round(heapUsed / 2 ** 20),
      walMiB: round(walBytes / 2 ** 20),
    };
  }
  console.table(rows);
  await crowd.stop();
}
