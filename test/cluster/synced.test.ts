import { describe, expect, jest, test } from '@jest/globals';
import { Gridcade } from '../../src/sdk/client/index.js';
import { guests, seated } from '../e2e/seats/support.js';
import { echo } from '../e2e/synced/games.js';
import { behindLink, movesIn, SEND, verifiedReplay, wordsHeardBy } from '../e2e/synced/support.js';
import { played } from '../support/follower.js';
import { STREAM_TRANSPORTS, withConnected } from '../support/client.js';
import { recorded, until } from '../support/live-games.js';
import { outcomeOf } from '../support/refusal.js';
import { eventually, useCluster } from './cluster.js';

jest.setTimeout(120_000);
const cluster = useCluster();
const start = (count: number) => cluster.start(count, { GAMES: 'test/e2e/synced/games.ts' });

/** Silence is judged in the game's own time, which a busy machine slows as it does the server. */
const TICKS_IN_3_S = 3 * echo.ticksPerSecond;

test('a game is followed and played through a node that does not run it, with the same refusals', async () => {
  const [a, b] = await start(2);
  const [ann, stranger] = await guests(a, 2);
  const there = b.as(ann);

  for (const via of STREAM_TRANSPORTS) {
    const game = await ann.create('echo');
    const owner = await cluster.ownerOf(game);
    const streams = [await ann.follow(game, { via }), await there.follow(game, { via })];
    const say = (seq: number, word: string, atTick: number) =>
      there.sendInput(game, { seq, atTick, input: { word } });

    expect(await outcomeOf(say(1, 'far', 41))).toBe('LIMIT_EXCEEDED');
    expect(await outcomeOf(b.as(stranger).follow(game, { via }))).toBe('NOT_FOUND');
    expect(await outcomeOf(there.follow(await ann.create('secret-cart'), { via }))).toBe('FORBIDDEN');
    expect(await say(1, 'bye', 25)).toEqual({ appliedAtTick: 25, highestSeq: 1 });
    expect(await say(1, 'bye', 25)).toEqual({ appliedAtTick: null, highestSeq: 1 });
    expect(await cluster.ownerOf(game)).toBe(owner);

    for (const stream of streams) await stream.completion();
    const { tick, state, board } = await there.read(game);
    expect(streams[1].frames).toEqual(streams[0].frames);
    expect(played(echo, streams[1])).toEqual({ tick, state, board });
    expect(movesIn(streams[1])).toEqual([{ seat: 0, tick: 25, input: { word: 'bye' } }]);
    await verifiedReplay(there, game);
  }
});

test('a follower on another node who overdraws is skipped, and then gets a snapshot and the end', async () => {
  const limits = { RATE_LIMIT: 'on', RATE_LIMIT_PER_PLAYER: '1' };
  const [a] = await start(1);
  const [b] = await cluster.start(1, { GAMES: 'test/e2e/synced/games.ts', ...limits });
  const [ann, bob] = await guests(a, 2);
  const game = await ann.create('echo', { clock: 'stepped', visibility: 'public' });
  const stream = await b.as(bob).follow(game, { via: 'sse' });
  const say = (word: string) => ann.move(game, { word }).then(() => ann.step(game, { ticks: 1 }));

  for (let count = 0; count < 100; count++) await say('hey');
  await say('bye');

  await stream.completion();
  const { tick, state, board } = await ann.read(game);
  expect(stream.frames.length).toBeLessThan(100);
  expect(stream.frames.filter(({ snapshot }) => snapshot).length).toBeGreaterThan(1);
  expect(played(echo, stream)).toEqual({ tick, state, board });
});

test('inputs that are sent in a burst keep their order, so that none voids another', async () => {
  const [a, b] = await start(2);
  const ann = await a.guest();
  const seqs = Array.from({ length: 40 }, (_, index) => index + 1);

  for (const node of [a, b]) {
    const game = await ann.create('echo', { clock: 'stepped' });
    const socket = node.as(ann).socket();
    const answers = await Promise.all(
      seqs.map((seq) => socket.graphql(SEND, { id: game.id, input: { seq, input: { word: 'hey' } } })),
    );

    expect(answers.map(({ sendInput }) => sendInput.appliedAtTick)).toEqual(seqs);
  }
});

test.each([
  ['a handover', 'SIGTERM'],
  ['a failover', 'SIGKILL'],
] as const)(
  'clients on other nodes play on after %s, with every input and no event twice',
  async (_, signal) => {
    const [a, ...others] = await start(3);
    const players = await guests(a, 2);
    const game = await seated(players, 'echo');
    const lives = await Promise.all(
      others.map((node, seat) =>
        recorded(
          node,
          new Gridcade({ url: node.url, token: players[seat].token }).watch(game, { rules: echo }),
        ),
      ),
    );
    const untilAll = (fits: (live) => boolean) =>
      Promise.all(lives.map((live) => until(live, () => fits(live))));
    await untilAll(({ confirmed }) => confirmed.tick > 0);
    const words = ['a', 'b', 'c', 'd', 'e', 'f'];
    await Promise.all(words.map((word, index) => lives[index % 2].move({ word })));

    const interrupted = untilAll(({ connection }) => connection === 'reconnecting');
    await a.stop(signal);
    await interrupted;
    const { tick } = lives[0];
    await untilAll(({ confirmed }) => confirmed.status === 'playing' && confirmed.tick > tick + 20);
    await lives[1].move({ word: 'bye' });

    await untilAll(({ connection }) => connection === 'closed');
    const reader = others[0].as(players[0]);
    const { state, seats } = withConnected(await reader.read(game), true);
    expect(state.words.toSorted()).toEqual([...words, 'bye'].sort());
    for (const live of lives) {
      expect(live).toMatchObject({ state, seats, status: 'finished', isSynced: true, resyncs: 0 });
      // What acts while a client is away comes in its snapshot, with no event.
      const heard = wordsHeardBy(live);
      expect(heard).toEqual([...new Set(heard)]);
      expect(heard).toContain('bye');
    }
    await verifiedReplay(reader, game);
  },
);

describe('silence on another node', () => {
  const inStatus = (status: string, reader, game) =>
    eventually(async () => {
      const now = await reader.read(game);
      return now.status === status && now;
    });

  test.each(['its link goes silent', 'that node is killed'])(
    'pauses a game of one seat within 3 s when %s, and not while its player sits still',
    async (what) => {
      const [a, b] = await start(2);
      const ann = await a.guest();
      const game = await ann.create('echo', { visibility: 'public' });
      const { client, link } = await behindLink(b, ann);
      const stream = await client.follow(game);
      await ann.resume(game);
      await stream.until(({ tick }) => tick > 2 * TICKS_IN_3_S);

      if (what === 'its link goes silent') link.goSilent();
      else b.signal('SIGKILL');
      const { tick } = await a.anonymous.read(game);

      const paused = await inStatus('paused', a.anonymous, game);
      expect(paused.pauseReason).toBe('absent');
      expect(paused.tick - tick).toBeLessThanOrEqual(TICKS_IN_3_S);
    },
  );

  test('makes seats absent, whether they take inputs or frames, until they are heard again', async () => {
    const [a, b] = await start(2);
    const players = await guests(a, 2);
    const game = await seated(players, 'taps', { visibility: 'public' });
    const links = await Promise.all(players.map((player) => behindLink(b, player)));
    await links[0].client.follow(game);
    await links[1].client.watch(game);
    await inStatus('playing', a.anonymous, game);

    for (const { link } of links) link.goSilent();
    const { tick } = await a.anonymous.read(game);

    const paused = await inStatus('paused', a.anonymous, game);
    expect(paused.pauseReason).toBe('absent');
    expect(paused.tick - tick).toBeLessThanOrEqual(30);
    for (const { link } of links) link.restore();
    await inStatus('playing', a.anonymous, game);
  });
});
