import { setTimeout as pause } from 'node:timers/promises';
import { describe, expect, jest, test } from '@jest/globals';
import { act, column, guests, seated } from '../e2e/seats/support.js';
import { outcomeOf } from '../support/refusal.js';
import { eventually, expectReplayToMatch } from './cluster.js';
import { useTables } from './tables.js';

jest.setTimeout(120_000);
const cluster = useTables();

const deadlineOf = (game) => Date.parse(game.seats[0].deadline);
const untilFinished = (game) => eventually(async () => (await cluster.statusOf(game)) === 'finished');

describe('a deadline', () => {
  /** Answers when it ended. */
  async function missed(game, reader) {
    await untilFinished(game);
    const ended = await reader.read(game);
    expect(ended).toMatchObject({
      revision: 2,
      seats: [{ left: true, outcome: 'lost' }, { outcome: 'won' }],
    });
    return Date.parse(ended.updatedAt);
  }

  test('fires with nobody watching, and also after a handover', async () => {
    const [a, b] = await cluster.start(2);
    const [ann, bob] = await guests(a, 2);
    const first = await seated([ann, b.as(bob)], 'race', { turnSeconds: 1 });
    expect(await missed(first, ann)).toBeGreaterThanOrEqual(deadlineOf(first));

    const second = await seated([ann, b.as(bob)], 'race', { turnSeconds: 5 });
    await a.stop('SIGTERM');
    expect(await missed(second, b.as(ann))).toBeGreaterThanOrEqual(deadlineOf(second));
  });

  test.each(['SIGKILL', 'SIGSTOP'] as const)(
    'does not count the time that its game was out of reach after %s',
    async (signal) => {
      const [a, b] = await cluster.start(2);
      const [ann, bob] = await guests(a, 2);
      const [played, unwatched] = [
        await seated([ann, bob], 'race', { turnSeconds: 5 }),
        await seated([ann, bob], 'race', { turnSeconds: 5 }),
      ];
      a.signal(signal);
      const killedAt = Date.now();
      const leaseEnd = async () =>
        (await cluster.query('SELECT min(lease_until) AS until FROM nodes'))[0].until;
      await eventually(async () => (await leaseEnd()) < Date.now());
      const until = await leaseEnd();

      const { game } = await eventually(() => b.as(ann).move(played, { add: 1 }, { key: 'k' }));
      expect(game).toMatchObject({ status: 'playing', toMove: [1] });
      // A frozen node keeps its whole lease, which is longer than the turn.
      if (signal === 'SIGSTOP') expect(Date.now()).toBeGreaterThan(deadlineOf(played));
      expect(await missed(unwatched, b.as(ann))).toBeGreaterThanOrEqual(
        deadlineOf(unwatched) + until - killedAt,
      );
    },
  );

  test('leaves time to retry a move that was waiting for a frozen node', async () => {
    const [a, b] = await cluster.start(2);
    const [ann, bob] = await guests(a, 2);
    const played = await seated([ann, bob], 'race', { turnSeconds: 5 });
    a.signal('SIGSTOP');
    await pause(deadlineOf(played) - Date.now() - 1000);
    const move = () => b.as(ann).move(played, { add: 1 }, { key: 'k' });

    expect(await outcomeOf(move())).toBe('UNAVAILABLE');

    expect(deadlineOf(await eventually(() => b.as(ann).read(played)))).toBeGreaterThan(Date.now());
    expect((await eventually(move)).game).toMatchObject({ status: 'playing', toMove: [1] });
  });

  test.each(['SIGTERM', 'SIGKILL'] as const)(
    'does not count the time that all were down after %s',
    async (signal) => {
      const nodes = await cluster.start(2);
      const [ann, bob] = await guests(nodes[0], 2);
      const game = await seated([ann, bob], 'race', { turnSeconds: 5 });
      await Promise.all(nodes.map((node) => node.stop(signal)));
      const leftMs = deadlineOf(game) - Date.now();
      await pause(6000);

      const startedAt = Date.now();
      await Promise.all(nodes.map((node) => node.start()));

      expect(await missed(game, ann)).toBeGreaterThanOrEqual(startedAt + leftMs);
    },
  );
});

test('a bot goes on after a failover, with nobody asking', async () => {
  const [a, b] = await cluster.start(2);
  const ann = await a.guest();
  const game = await ann.create('race', { seats: 4, bots: 3, target: 1000 });
  const revision = async () => (await cluster.query('SELECT revision FROM games'))[0].revision;

  await ann.move(game, { add: 1 });
  await a.stop('SIGKILL');
  expect(await revision()).toBeLessThan(4);

  await eventually(async () => (await revision()) === 4);
  expect(await b.as(ann).read(game)).toMatchObject({ status: 'playing', revision: 4, toMove: [0] });
  await act(b.as(ann), game, 'leave');
  await expectReplayToMatch(b.as(ann), game);
});

test.each([
  ['SIGKILL', ['paused', 'playing', 'finished']],
  ['SIGTERM', ['playing', 'finished']],
] as const)(
  'a real-time game of seats on two nodes goes on after %s of its own',
  async (signal, statuses) => {
    const [a, b, c] = await cluster.start(3);
    const players = await guests(a, 2);
    const game = await seated(players, 'taps');
    const [ann, bob] = [b.as(players[0]), c.as(players[1])];
    const streams = [await ann.watch(game), await bob.watch(game, { via: 'sse' })];
    await streams[0].until(({ tick }) => tick > 3);
    await Promise.all([ann.move(game, { by: 1, seq: 7 }), bob.move(game, { by: 2, seq: 1 })]);

    await a.stop(signal);

    const sinceFailover = ({ frames }) => frames.slice(frames.findLastIndex(({ board }) => board));
    for (const stream of streams)
      await eventually(
        async () =>
          sinceFailover(stream)[0] !== stream.frames[0] && stream.frames.at(-1).status === 'playing',
      );
    const { tick } = streams[0].frames.at(-1);
    await streams[0].until((frame) => frame.tick > tick + 20);
    expect(await ann.move(game, { by: 50, seq: 6 })).toMatchObject({ appliedAtTick: null, highestSeq: 7 });
    await bob.move(game, { by: 100, seq: 2 });

    for (const [seat, stream] of streams.entries()) {
      await stream.completion();
      expect([...new Set(sinceFailover(stream).map(({ status }) => status))]).toEqual(statuses);
      expect(stream.frames.at(-1)).toMatchObject({ mySeat: seat, state: { counts: [1, 102] } });
      expect(column(stream.frames.at(-1), 'left')).toEqual([false, false]);
    }
    await expectReplayToMatch(ann, game);
  },
);
