import { expect, jest, test } from '@jest/globals';
import { RulesTimeout } from '../../src/domain/game/engine/watchdog.js';
import { VmWatchdog } from '../../src/infra/vm-watchdog.js';

test('calls that are made together share one watch', async () => {
  const watchdog = new VmWatchdog({ fault: () => undefined });
  const watch = jest.spyOn(watchdog as any, 'watch');

  expect(await Promise.all([1, 2, 3].map((it) => watchdog.runShared(() => it)))).toEqual([1, 2, 3]);
  expect(watch).toHaveBeenCalledTimes(1);
});

test('of those, one that throws or hangs fails alone, and each runs once', async () => {
  const watchdog = new VmWatchdog({ fault: () => undefined }, 500);
  const started: string[] = [];
  const calls = {
    fine: () => 'fine',
    throws: () => JSON.parse('{'),
    hangs() {
      for (;;);
    },
    last: () => 'last',
  };

  const outcomes = await Promise.allSettled(
    Object.entries(calls).map(([gameId, call]) =>
      watchdog.runShared(() => (started.push(gameId), call()), { kind: 'test', gameId }),
    ),
  );

  expect(outcomes).toMatchObject([
    { value: 'fine' },
    { reason: { name: 'SyntaxError' } },
    { reason: expect.any(RulesTimeout) },
    { value: 'last' },
  ]);
  expect(started).toEqual(Object.keys(calls));
  expect(started.filter((gameId) => watchdog.hasStopped(gameId))).toEqual(['hangs']);
});

test('calls that can wait share it with all the others of that turn of the event loop', async () => {
  const watchdog = new VmWatchdog({ fault: () => undefined });
  const watch = jest.spyOn(watchdog as any, 'watch');

  const first = watchdog.runSoon(() => 1);
  await new Promise(process.nextTick);

  expect(await Promise.all([first, watchdog.runSoon(() => 2)])).toEqual([1, 2]);
  expect(watch).toHaveBeenCalledTimes(1);
});
