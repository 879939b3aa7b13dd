import { describe, expect, it } from '@jest/globals';
import { Simulation } from './simulation.js';
import { TableSimulation } from './table-simulation.js';

// `SEEDS=10000 npm run simulate` tries more, and `SEED=17 npm run simulate` repeats one.
const { SEED, SEEDS = '200' } = process.env;
const seeds = SEED ? [Number(SEED)] : Array.from({ length: Number(SEEDS) }, (_, index) => index + 1);

describe('under faults and crashes, no write is lost or doubled and nothing shown is taken back', () => {
  const met = new Set<string>();

  it.each(seeds)('SEED=%i', async (seed) => {
    const simulation = new Simulation(seed);
    await simulation.run();
    for (const situation of simulation.met) met.add(situation);
  });

  (seeds.length < 100 ? it.skip : it)('and the seeds reach the situations that matter', () => {
    expect([...met].sort()).toEqual([
      'A command failed',
      'A commit failed',
      'A webhook could not be written',
      'The deliveries of webhooks could not be read or written',
      'a batch stored after all',
      'a crash amid requests',
      'a follower who stayed',
      'a snapshot',
      'a synced input that came twice',
      'a viewer who stayed',
      'a webhook that came twice',
      'the end of a realtime game',
      'the end of a stepped game',
    ]);
  });
});

describe('and with several seats, no join, move or timer is lost or doubled, no rating counts twice, and no game is forgotten', () => {
  const met = new Set<string>();
  /** In these, a slow round of alarms was once taken for an outage. */
  const REGRESSIONS = [106, 186, 471];
  const fewer = SEED ? seeds : [...new Set([...seeds.slice(0, seeds.length / 4), ...REGRESSIONS])];

  it.each(fewer)('SEED=%i', async (seed) => {
    const simulation = new TableSimulation(seed);
    await simulation.run();
    for (const situation of simulation.met) met.add(situation);
  });

  (fewer.length < 50 ? it.skip : it)('and the seeds reach the situations that matter', () => {
    expect([...met]).toEqual(
      expect.arrayContaining([
        'A commit failed',
        'a bot’s move',
        'a crash while a clock ran',
        'a crash while a timer ran',
        'a departure by onLeave: left',
        'a departure by onLeave: timeout',
        'a late join',
        'a move that beat a timer',
        'a rating',
        'a timer that fired',
        'rated games at once',
        'real time',
        'seats that forfeited together',
      ]),
    );
  });
});
