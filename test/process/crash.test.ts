import { setTimeout as pause } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { SeededRandom } from '../../src/domain/games/common/seeded-random.js';
import type { Client } from '../support/client.js';
import { ratingsAfterWins } from '../support/ratings.js';
import { useServerProcess } from '../support/server-process.js';
import { accept, useReceiver } from '../support/webhook-receiver.js';
import { CLASSIC_SOLUTION } from '../unit/sokoban/classic-solution.js';
import { HALL } from '../e2e/levels.js';
import { BellLane } from '../e2e/seats/bell-lane.js';
import { act, guests, seated } from '../e2e/seats/support.js';
import { TableLane } from '../e2e/seats/table-lane.js';
import { checkOrderThroughCrashes } from '../e2e/synced/ordered-lane.js';

const receiver = useReceiver({ RATE_LIMIT: 'off', GAMES: 'test/e2e/seats/games.ts,test/e2e/seats/bells.ts' });
const server = useServerProcess(receiver.environment);

/** How far a running game may be ahead of the disk. */
const MAX_TICKS_LOST = 120;

test('after kill -9, a turn clock gets none of the time for which the server was idle before it started', async () => {
  const players = await guests(server, 2);
  await pause(1000);
  const game = await seated(players, 'race', { turnSeconds: 86_400 });

  await server.stop('SIGKILL');
  await server.start();

  const { seats } = await players[0].read(game);
  const leftMs = Date.parse(seats[0].deadline) - Date.now();
  expect(leftMs).toBeLessThanOrEqual(86_400_000);
  expect(leftMs).toBeGreaterThan(86_390_000);
});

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

test('after kill -9, the synced moves that resolved have acted, in order', () =>
  checkOrderThroughCrashes(server, 1));

/** One of each way to play. `progress` is what the game must show after that many writes. */
const WRITERS = [
  {
    create: (ann: Client) => ann.create('sokoban', HALL),
    write: (ann: Client, game, key: string) => ann.move(game, { lurd: 'du' }, { key }),
    progress: (writes: number) => ({ revision: writes, state: { moves: 2 * writes } }),
  },
  {
    create: (ann: Client) => ann.create('xonix', { clock: 'stepped', lives: 9, seed: 1 }),
    write: (ann: Client, game, key: string) => ann.step(game, { ticks: 1 }, { key }),
    progress: (writes: number) => ({ revision: writes, state: { tick: writes } }),
  },
  {
    create: (ann: Client) => ann.create('pacman', { lives: 99 }),
    write: (ann: Client, game, key: string) => ann.move(game, { direction: 'left' }, { key }),
    progress: (writes: number) => ({ revision: writes }),
  },
  {
    create: (ann: Client) => ann.create('pacman', { lives: 99 }),
    write: async (ann: Client, game, _key: string, writes: number) => {
      await ann.sendInput(game, { seq: writes + 1, input: { direction: 'left' } });
      return { game: await ann.read(game) };
    },
    progress: (writes: number) => ({ revision: writes }),
  },
];

const SPARE_LIVES = 3;
const CLAIM_MS = 30_000;
const LONGEST_BACK_OFF_MS = 3_600_000;

/** The receiver does one of these with each webhook. */
const ANSWERS: (typeof accept)[] = [
  (response) => response.writeHead(500).end(),
  (response) => response.destroy(),
  () => undefined,
  accept,
  accept,
  accept,
];

describe('kill -9 amid writes loses none that was acknowledged, and a retry doubles none', () => {
  const rounds = Array.from({ length: Number(process.env.ROUNDS ?? 3) }, (_, index) => index + 1);
  const random = SeededRandom.seeded(1);
  /** The games whose webhook the receiver has taken. */
  const delivered = new Set<string>();
  let answers = ANSWERS;
  let ann: Client;
  let lanes: ((typeof WRITERS)[number] & { game: any; acknowledged: number })[];
  // Ranked ones differ in their seats, so that each is matched with its own players.
  const tables = [2, 3, 4].flatMap((seats) =>
    [true, false].map((ranked) => new TableLane(server, seats, ranked)),
  );
  const bells = [1, 2, 3].map(() => new BellLane(server));

  // The games carry over, so that each round also recovers from what the rounds before it left.
  beforeAll(async () => {
    receiver.answer = (response, post) => {
      const answer = answers[random.pick(answers.length)];
      if (answer === accept) delivered.add(post!.event.data.id);
      answer(response);
    };
    ann = await server.guest();
    await Promise.all(bells.map((bell) => bell.open()));
    lanes = await Promise.all(
      [...WRITERS, ...WRITERS, ...WRITERS].map(async (it) => ({
        ...it,
        game: await it.create(ann),
        acknowledged: 0,
      })),
    );
  });

  async function writeNext(lane: (typeof lanes)[number]) {
    const { acknowledged } = lane;
    const { game } = await lane.write(ann, lane.game, `${lane.game.id} ${acknowledged}`, acknowledged);
    expect(game).toMatchObject(lane.progress(++lane.acknowledged));
  }

  test.each(rounds)('round %i', async (round) => {
    let writesLeft = 40 + ((round * 67) % 260);
    let killed: Promise<unknown> | undefined;
    const writeUntilKilled = async (write: () => Promise<void>) => {
      try {
        for (;;) {
          await write();
          if (--writesLeft === 0) killed = server.stop('SIGKILL');
        }
      } catch (error) {
        // Only a broken connection is expected: not a refusal, nor a wrong answer.
        if (!killed || (error as Error).name !== 'TypeError') throw error;
      }
    };
    await Promise.all([
      ...lanes.map((lane) => writeUntilKilled(() => writeNext(lane))),
      ...[...tables, ...bells].map((table) => writeUntilKilled(() => table.writeNext())),
    ]);
    await killed;
    await server.start();

    for (const lane of lanes) {
      const restored = await ann.read(lane.game);
      // The write that was under way may have reached the disk or not.
      expect([lane.acknowledged, lane.acknowledged + 1]).toContain(restored.revision);
      expect(restored).toMatchObject(lane.progress(restored.revision));
      await writeNext(lane);
      // A long run would see Pac-Man lose all his lives.
      if (restored.state.lives <= SPARE_LIVES)
        Object.assign(lane, { game: await lane.create(ann), acknowledged: 0 });
    }
    for (const table of tables) {
      await table.checkRestored();
      await table.writeNext();
    }
    for (const bell of bells) await bell.writeNext();
    const ratings = await server.query('SELECT player_id, games FROM ratings');
    expect(ratings.map(({ player_id, games }) => [player_id, games]).sort()).toEqual(
      tables.flatMap(({ rated }) => rated.map((id) => [id, 1])).sort(),
    );
  });

  test('and each timer has fired once, and each join and departure is in the log once', async () => {
    await Promise.all(bells.map((bell) => bell.checkAtRest()));
  });

  test('and ranked games have ended meanwhile', () => {
    expect(tables.flatMap(({ rated }) => rated)).not.toEqual([]);
  });

  test('and every finished game is delivered under one id, to a receiver that failed at random', async () => {
    answers = [accept];
    await server.stop('SIGKILL');
    // A start brings forward what the receiver has left hanging, but a long run also leaves back-offs of up to an hour.
    const now = Date.now();
    await server.query(`UPDATE deliveries SET next_attempt_at = ${now}
      WHERE next_attempt_at BETWEEN ${now + CLAIM_MS} AND ${now + LONGEST_BACK_OFF_MS}`);
    await server.start();
    while ((await server.query("SELECT 1 FROM deliveries WHERE status = 'pending'")).length > 0)
      await pause(200);

    const finished = await server.query("SELECT id FROM games WHERE status = 'finished'");
    expect(finished.filter(({ id }) => !delivered.has(id))).toEqual([]);
    const idsOf = (game) => new Set(receiver.about(game).map(({ id }) => id));
    expect(finished.filter((game) => idsOf(game).size !== 1)).toEqual([]);
    const over = await server.query("SELECT id FROM games WHERE status IN ('finished', 'won', 'lost')");
    expect(new Set(receiver.posts.map(({ id }) => id)).size).toBe(over.length);
    expect(receiver.posts.filter(({ refusal }) => refusal)).toEqual([]);
  }, 600_000);
});

test('kill -9 while ranked games of two players end at once leaves the ratings of the same games in turn', async () => {
  const [winner, loser] = await guests(server, 2);
  const games: any[] = [];
  while (games.length < 20) {
    await winner.post('/v1/bids/matches', { ranked: true });
    games.push(await loser.post('/v1/bids/matches', { ranked: true }));
  }
  const loseAll = () => games.map((game) => act(loser, game, 'leave', {}, game.id));

  const losing = loseAll();
  await Promise.any(losing);
  await Promise.all([server.stop('SIGKILL'), Promise.allSettled(losing)]);
  await server.start();
  await Promise.all(loseAll());

  const { items } = await winner.get('/v1/bids/ratings');
  expect(items).toMatchObject(ratingsAfterWins(20).map((rating) => ({ rating, games: 20 })));
});
