import { expect, test } from '@jest/globals';
import { Refusal } from '../support/refusal.js';
import { useServerProcess } from '../support/server-process.js';
import { CLASSIC_SOLUTION } from '../unit/sokoban/classic-solution.js';
import { HALL } from './levels.js';

const server = useServerProcess();

/** How far a running game may be ahead of the disk. */
const MAX_TICKS_LOST = 120;

test('after kill -9, a game of Sokoban and a live game of Pac-Man both go on', async () => {
  const ann = await server.guest();
  const sokoban = await ann.create('sokoban');
  const { game: halfSolved } = await ann.move(sokoban, { lurd: CLASSIC_SOLUTION.slice(0, 200) });
  const pacman = await ann.create('pacman');
  const before = await ann.watch(pacman);
  const schedule = [
    { atTick: (await ann.move(pacman, { direction: 'right' })).appliedAtTick, direction: 'right' },
  ];
  await before.until((frame) => frame.state.score > 0);
  const lastMove = await ann.move(pacman, { direction: 'left' });
  schedule.push({ atTick: lastMove.appliedAtTick, direction: 'left' });

  expect(await server.stop('SIGKILL')).toMatchObject({ signal: 'SIGKILL' });
  await server.start();

  expect(await ann.read(sokoban)).toEqual(halfSolved);
  expect((await ann.move(sokoban, { lurd: CLASSIC_SOLUTION.slice(200) })).game.status).toBe('won');

  const restored = await ann.read(pacman);
  const { tick } = restored.state;
  expect(restored).toMatchObject({ status: 'paused', pauseReason: 'restart', revision: 2 });
  expect(tick).toBeGreaterThanOrEqual(lastMove.game.state.tick);
  expect(tick).toBeGreaterThanOrEqual(before.frames.at(-1).state.tick - MAX_TICKS_LOST);

  const after = await ann.watch(pacman);
  await ann.resume(pacman);
  const { state } = await after.until((frame) => frame.state.tick > tick + 10);
  const undisturbed = await ann.create('pacman', { clock: 'stepped' });
  expect(state).toEqual((await ann.step(undisturbed, { ticks: state.tick, schedule })).game.state);
});

test('kill -9 amid writes loses none that was acknowledged, and a retry doubles none', async () => {
  const ann = await server.guest();
  const games = await Promise.all(Array.from({ length: 8 }, () => ann.create('sokoban', HALL)));
  const write = (game, number: number) => ann.move(game, { lurd: 'du' }, { key: `${game.id} ${number}` });
  let total = 0;
  let killed: Promise<unknown> | undefined;

  const writeUntilKilled = async (game) => {
    for (let acknowledged = 0; ; acknowledged++) {
      try {
        await write(game, acknowledged + 1);
      } catch (error) {
        if (!killed || error instanceof Refusal) throw error;
        return { game, acknowledged };
      }
      if (++total === 200) killed = server.stop('SIGKILL');
    }
  };
  const writers = await Promise.all(games.map(writeUntilKilled));
  await killed;
  await server.start();

  for (const { game, acknowledged } of writers) {
    // The write that was under way may have reached the disk or not.
    expect([acknowledged, acknowledged + 1]).toContain((await ann.read(game)).revision);
    expect((await write(game, acknowledged + 1)).game).toMatchObject({
      revision: acknowledged + 1,
      state: { moves: 2 * (acknowledged + 1) },
    });
  }
});
