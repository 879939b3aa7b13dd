import { describe, expect, test } from '@jest/globals';
import { Gridcade } from '../../src/sdk/client/index.js';
import type { Client } from '../support/client.js';
import { settle } from '../support/fake-timers.js';
import { recorded, until } from '../support/live-games.js';
import { outcomeOf, problemOf } from '../support/refusal.js';
import { variant } from '../support/studio-games.js';
import { useServer } from '../support/test-server.js';
import { flakyProxy } from './flaky-proxy.js';
import { echo } from './synced/games.js';
import { verifiedReplay } from './synced/support.js';

const chat = variant(echo, { kind: 'chat', ticksPerSecond: 4, secret: undefined });
const wheel = variant(chat, { kind: 'wheel', inputMode: 'latest' });
const server = useServer({}, [chat, wheel]);

const WORDS = ['one', 'two', 'three'];

async function sayAll(player: Client, game, fields = {}) {
  const ticks: number[] = [];
  for (const word of WORDS) ticks.push((await player.move(game, { word, ...fields })).appliedAtTick);
  return ticks;
}

async function wordsAfter(ms: number, player: Client, game) {
  await server.passMs(ms);
  return (await player.read(game)).state.words;
}

async function watching({ token }: Client, game, options = {}, url = server.url) {
  return recorded(server, new Gridcade({ url, token }).watch(game, { timers: server.timers, ...options }));
}

describe('moves for one tick', () => {
  test.each([false, true])('each take a tick, through a restart too (ranked: %s)', async (ranked) => {
    const ann = await server.guest();
    const game = await ann.create('chat', { ranked });

    expect(await sayAll(ann, game)).toEqual([1, 2, 3]);
    await server.restart();
    expect(await ann.move(game, { word: 'bye' })).toMatchObject({ appliedAtTick: 4 });

    expect(await wordsAfter(1100, ann, game)).toEqual([...WORDS, 'bye']);
    await verifiedReplay(ann, game);
  });

  test('are refused once they would wait more than 2 s', async () => {
    const ann = await server.guest();
    const game = await ann.create('chat');
    for (let tick = 1; tick <= 8; tick++) await ann.move(game, { word: 'hey' });

    expect(await problemOf(ann.move(game, { word: 'more' }))).toMatchObject({
      code: 'LIMIT_EXCEEDED',
      detail: expect.stringContaining('wait'),
    });
    expect(await wordsAfter(300, ann, game)).toEqual(['hey']);
    expect(await outcomeOf(ann.move(game, { word: 'more' }))).toBe('OK');
  });

  test.each([
    ['in the mode `latest`', 'wheel', {}, {}],
    ['with an atTick', 'chat', {}, { atTick: 1 }],
    ['on the stepped clock', 'chat', { clock: 'stepped' }, {}],
  ])('replace each other %s', async (_, kind, options, fields) => {
    const ann = await server.guest();
    const game = await ann.create(kind, options);

    expect(await sayAll(ann, game, fields)).toEqual([1, 1, 1]);
    if (game.clock === 'stepped') await ann.step(game, { ticks: 4 });
    expect(await wordsAfter(1000, ann, game)).toEqual(['three']);
  });
});

describe('a client that follows frames', () => {
  test('has every move act in order, at a second visit too', async () => {
    const ann = await server.guest();
    const game = await ann.create('chat');
    await ann.move(game, { word: 'before', seq: 2 });
    const live = await watching(ann, game);

    await Promise.all(WORDS.map((word) => live.move({ word })));

    expect(await wordsAfter(1100, ann, game)).toEqual(['before', ...WORDS]);
  });

  test('has every move act once and in order, though its connection breaks', async () => {
    const ann = await server.guest();
    const game = await ann.create('chat');
    const proxy = await flakyProxy(server);
    const live = await watching(ann, game, {}, proxy.url);
    await live.move({ word: 'before' });

    await server.stop();
    const moves = WORDS.map((word) => live.move({ word }));
    await server.start();
    proxy.loseAnswerWith('appliedAtTick');
    await Promise.all(moves);

    expect(await wordsAfter(1100, ann, game)).toEqual(['before', ...WORDS]);
  });

  test.each(['chat', 'wheel'])('sends the newest held input of %s, once a tick', async (kind) => {
    const ann = await server.guest();
    const game = await ann.create(kind);
    const live = await watching(ann, game);

    for (let reading = 1; reading <= 100; reading++) {
      live.hold({ word: `${reading}` });
      await server.passMs(10).then(settle);
    }
    while ((await wordsAfter(50, ann, game)).at(-1) !== '100');

    const { revision, tick } = await ann.read(game);
    expect(revision).toBeLessThanOrEqual(5);
    expect(tick).toBeLessThanOrEqual(6);
  });

  describe('where the latest move wins', () => {
    async function steering(url = server.url) {
      const ann = await server.guest();
      const game = await ann.create('wheel');
      const live = await watching(ann, game, {}, url);
      await live.move({ word: 'first' });
      await server.passMs(300);
      return { ann, game, live };
    }

    test('applies a move once though its answer is lost, and stores no receipt for it', async () => {
      const proxy = await flakyProxy(server);
      const { ann, game, live } = await steering(proxy.url);
      proxy.loseAnswerWith('appliedAtTick');

      const moving = live.move({ word: 'fire' });
      let isDone = false;
      void moving.finally(() => (isDone = true));
      while (!isDone) await server.passMs(10).then(settle);

      expect([proxy.lostAnswers, (await ann.read(game)).revision]).toEqual([1, 2]);
      expect(await server.query(`SELECT * FROM receipts WHERE player_id = '${ann.player!.id}'`)).toHaveLength(
        1,
      );
    });

    test('replaces a move for the same tick, and counts past another client', async () => {
      const { ann, game, live } = await steering();
      await ann.move(game, { word: 'other', seq: 50 });
      await server.passMs(250);

      await live.move({ word: 'replaced' });
      expect(await live.move({ word: 'mine' })).toMatchObject({ highestSeq: 52 });

      expect(await wordsAfter(600, ann, game)).toEqual(['first', 'other', 'mine']);
    });

    test.each([
      [{ word: 7 }, { code: 'INVALID_INPUT', errors: [{ path: 'word' }] }],
      [{ word: 'hey', expectedRevision: 0 }, { code: 'REVISION_CONFLICT' }],
    ])('refuses %j as an ordinary move', async (move, refusal) => {
      const { live } = await steering();
      await expect(live.move(move)).rejects.toMatchObject(refusal);
    });
  });

  test('hears of a held input that is not valid', async () => {
    const ann = await server.guest();
    const live = await watching(ann, await ann.create('chat'));
    const error = new Promise((resolve) => live.on('error', resolve));

    live.hold({ word: 7 });

    expect(await error).toMatchObject({ code: 'INVALID_INPUT' });
  });

  test('is what a sealed game gets whose definition says nothing about secrets', async () => {
    const ann = await server.guest();
    const game = await ann.create('chat', { ranked: true });
    const live = new Gridcade({ url: server.url, token: ann.token }).watch(game, { rules: chat });
    const moves = WORDS.map((word) => live.move({ word }));
    await recorded(server, live);

    await Promise.all(moves);
    await server.passMs(1000);

    await until(live, () => live.tick === 4);
    expect(live).toMatchObject({ isSynced: false, connection: 'live', state: { words: WORDS } });
  });
});
