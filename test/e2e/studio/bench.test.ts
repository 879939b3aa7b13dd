import { describe, expect, test } from '@jest/globals';
import { defineGame, z } from 'gridcade/game';
import tanks from '../../../examples/games/tanks.js';
import werewolf from '../../../examples/games/werewolf.js';
import { asTest } from '../../../src/cli/dev/as-test.js';
import { Bench } from '../../../src/cli/dev/bench.js';
import { rulesOf } from '../../../src/domain/game/engine/implementation.js';
import { createGame } from '../../../src/sdk/engine/index.js';
import { FakeTimers } from '../../support/fake-timers.js';

/** Ten ticks a second, on which each seat moves on by its input. Tick `failsAt` throws. */
const race = (failsAt = Infinity) =>
  defineGame({
    kind: 'race',
    title: 'Race',
    seats: { min: 2, max: 3 },
    ticksPerSecond: 10,
    secret: false,
    input: z.object({ by: z.int() }),
    view: z.object({ places: z.array(z.int()) }),
    start: ({ seats }) => ({ places: Array<number>(seats).fill(0) }),
    tick(state, inputs, { tick }) {
      if (tick === failsAt) throw new Error('Tripped');
      for (const [seat, input] of inputs.entries()) state.places[seat] += input?.by ?? 0;
    },
    onJoin: ({ places }) => void places.push(0),
    outcome: () => null,
  });

function open(definition: any) {
  const timers = new FakeTimers();
  const seen: any = { faults: [] };
  const rules = rulesOf(definition);
  const table = { kind: rules.kind, seats: rules.seats.min, seed: 7, setup: {} };
  const bench = new Bench(rules, table, timers, {
    onSights: (sights) => (seen.sights = sights),
    onInspection: (inspection) => (seen.inspection = inspection),
    onFault: (fault: any) => seen.faults.push(fault.cause.message),
  });
  bench.watch(true);
  const places = () => seen.sights.map(({ state }: any) => state.places);
  return { bench, timers, seen, table, places };
}

describe('the workbench’s game', () => {
  test('lets time pass only from the first move, while it is neither paused nor unwatched', async () => {
    const { bench, timers, seen } = open(werewolf);
    await timers.advance(60_000);
    bench.run(true);
    await timers.advance(29_000);
    bench.watch(false);
    await timers.advance(60_000);
    bench.watch(true);
    expect(seen.inspection.timer).toEqual({ id: 'night', seconds: 1 });

    await timers.advance(1000);
    bench.run(false);
    await timers.advance(600_000);
    expect(seen.inspection.timer).toEqual({ id: 'talk', seconds: 90 });
  });

  test('shows a synced seat its own move at once, and the others’ after the round trip', async () => {
    const { bench, timers, places } = open(race());
    bench.predict(400);
    bench.run(true);
    await timers.advance(1000);
    bench.move(0, { by: 5 }, false);

    await timers.advance(100);
    expect(places()).toEqual([
      [5, 0],
      [0, 0],
      [0, 0],
    ]);
    await timers.advance(300);
    expect(places()[1]).toEqual([0, 0]);
    await timers.advance(100);
    expect(places()).toEqual([
      [5, 0],
      [5, 0],
      [5, 0],
    ]);
  });

  test('stops before a tick that throws, and goes on when the rules are mended', async () => {
    const { bench, timers, seen, table } = open(race(4));
    bench.move(1, { by: 2 }, false);
    await timers.advance(1000);
    expect(seen).toMatchObject({ faults: ['Tripped'], inspection: { point: 3, isRunning: false } });

    expect(() => bench.reload(rulesOf(race(2)), table)).toThrow('The rules of race failed');
    bench.reload(rulesOf(race()), table);
    bench.goTo(4);
    expect(seen.inspection).toMatchObject({ point: 4, state: { places: [0, 2] } });
  });

  test('outlives rules that fail on a log that they once played', async () => {
    let calls = 0;
    const tick = () => {
      if (++calls > 2) throw new Error('Worn out');
    };
    const { bench, timers, seen } = open({ ...race(), tick });
    bench.run(true);
    await timers.advance(1000);
    expect(seen.faults).toEqual(['Worn out', 'Worn out']);
  });

  test('goes back over a join, and forward again', async () => {
    const { bench, timers, places } = open(race());
    bench.run(true);
    await timers.advance(500);
    bench.play((game) => game.join());
    bench.move(2, { by: 1 }, false);
    await timers.advance(500);

    bench.goTo(2);
    expect(places()).toEqual(Array(3).fill([0, 0]));
    bench.goTo(10);
    expect(places()).toEqual(Array(4).fill([0, 0, 1]));
  });

  test('writes a test that reaches the same tick, with bots and a player who leaves', async () => {
    const { bench, timers } = open(tanks);
    for (const seat of [0, 1, 2]) bench.handToBot(seat, true);
    await timers.advance(2000);
    bench.play((game) => game.leave(3));
    await timers.advance(2000);

    const body = asTest(bench.current, { specifier: './tanks.js', index: undefined }).replace(
      /^import .*/gm,
      '',
    );
    const compared: unknown[][] = [];
    const compare = (...pair: unknown[]) => compared.push(pair);
    const run = new Function('test', 'assert', 'createGame', 'rules', body);
    run((_: string, play: () => void) => play(), { equal: compare, deepEqual: compare }, createGame, tanks);
    expect(body).toContain('game.leave(3);');
    expect(compared).toHaveLength(2);
    for (const [actual, expected] of compared) expect(actual).toEqual(expected);
  });
});
