import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import type { Storage } from '../../../src/infra/storage.js';
import { created, entry, next, player, receipt } from './rows.js';

/** What every adapter of the storage ports must do. */
export function storageContract(open: () => Promise<Storage>) {
  let storage: Storage;
  let games: Storage['games'];
  const listed = async (query = {}) =>
    (await games.list({ playerId: 'ann', limit: 10, ...query })).map(({ origin }) => origin.id);

  beforeEach(async () => {
    storage = await open();
    games = storage.games;
    await storage.players.add(player('ann'));
    await storage.players.add(player('bob'));
  });
  afterEach(() => storage.close());

  describe('games', () => {
    it('gives back a new game as it was stored', async () => {
      const game = created(
        'a',
        { ranked: true, setup: { text: 'nul \0 "quoted" 🎮' } },
        { name: "'); -- 🎮 123" },
      );
      await games.store([game]);
      expect(await games.get('a')).toEqual({
        origin: game.origin,
        progress: game.progress,
        snapshot: null,
        tail: [],
      });
      expect(await games.get('b')).toBeUndefined();
    });

    it('overwrites progress and appends to the log', async () => {
      const first = created('a');
      const second = next(first, { entries: [entry(0), entry(5)] });
      const progress = { name: '007', autopilot: true, status: 'paused', pauseReason: 'player', tick: 9 };
      const third = next(second, { entries: [entry(9)], progress });
      for (const commit of [first, second, third]) await games.store([commit]);

      expect(await games.get('a')).toMatchObject({ progress: third.progress, tail: [0, 5, 9].map(entry) });
      expect(await games.log('a', 1, 2)).toEqual([entry(5)]);
    });

    it('keeps the latest snapshot, and gives only the entries after it', async () => {
      const snapshot = (logLength: number) => ({ format: 1, logLength, state: `{"at":${logLength}}` });
      const first = created('a');
      const second = next(first, { entries: [entry(0)], snapshot: snapshot(1) });
      const third = next(second, { entries: [entry(1)], snapshot: snapshot(2) });
      for (const commit of [first, second, third, next(third, { entries: [entry(2)] })])
        await games.store([commit]);

      const saved = await games.get('a');
      expect(saved?.snapshot).toEqual(snapshot(2));
      expect(saved?.tail).toEqual([entry(2)]);
      expect(await games.log('a', 0, 3)).toEqual([0, 1, 2].map(entry));
    });

    it.each([
      ['a repeated first commit', () => created('a')],
      ['a commit that skips one', () => next(next(created('a')))],
      ['a commit to a missing game', () => next(created('missing'))],
      ['a game of a missing player', () => created('c', { playerId: 'nobody' })],
      ['a key that is taken', () => next(created('a'), { receipt: receipt('taken') })],
    ])('stores none of a batch that has %s', async (_fault, bad) => {
      await games.store([{ ...created('a'), receipt: receipt('taken') }, created('b')]);
      const good = next(created('b'), { entries: [entry(0)], receipt: receipt('new') });

      await expect(games.store([created('d'), good, bad()])).rejects.toThrow();

      expect(await listed()).toEqual(['b', 'a']);
      expect(await games.get('b')).toMatchObject({ progress: { commits: 1 }, tail: [] });
      expect(await storage.receipts.get('ann', 'new')).toBeUndefined();
      await expect(games.store([good])).resolves.toBeUndefined();
    });

    it('loses no write to a failing one that overlaps it', async () => {
      const ids = Array.from({ length: 10 }, (_, i) => `game-${i}`);
      const writes = ids.flatMap((id) => [
        games.store([created(id)]),
        games.store([next(created('missing'))]),
      ]);
      const outcomes = await Promise.allSettled(writes);
      expect(outcomes.map(({ status }) => status)).toEqual(ids.flatMap(() => ['fulfilled', 'rejected']));
      expect((await listed()).sort()).toEqual(ids);
    });

    it('lists a player’s games last played first, filtered and from a place', async () => {
      await games.store([
        created('a', {}, { updatedAt: 2, status: 'won' }),
        created('b', { kind: 'sokoban' }, { updatedAt: 3.5 }),
        created('c', {}, { updatedAt: 2, status: 'lost' }),
        created('d', {}, { updatedAt: 1 }),
        created('e', { playerId: 'bob' }),
      ]);
      expect(await listed()).toEqual(['b', 'c', 'a', 'd']);
      expect(await listed({ limit: 2 })).toEqual(['b', 'c']);
      expect(await listed({ after: { updatedAt: 2, id: 'c' } })).toEqual(['a', 'd']);
      expect(await listed({ kind: 'sokoban' })).toEqual(['b']);
      expect(await listed({ kind: 'pacman', statuses: ['won', 'playing'] })).toEqual(['a', 'd']);
    });

    it('deletes a game with its log, and keeps the receipt for that', async () => {
      await games.store([created('a'), created('b')]);
      await games.store([next(created('a'), { entries: [entry(0)] })]);
      await games.delete('a', receipt('delete'));
      expect(await listed()).toEqual(['b']);
      expect(await games.log('a', 0, 1)).toEqual([]);
      expect(await storage.receipts.get('ann', 'delete')).toEqual(receipt('delete'));
    });

    it('pauses the real-time games that were running, and no others', async () => {
      const realtime = { clock: 'realtime' };
      await games.store([
        created('running', realtime),
        created('won', realtime, { status: 'won' }),
        created('stepped'),
      ]);
      await games.pauseInterrupted();
      expect((await games.get('running'))?.progress).toMatchObject({
        status: 'paused',
        pauseReason: 'restart',
      });
      expect(await listed({ statuses: ['paused'] })).toEqual(['running']);
    });
  });

  describe('players', () => {
    it('changes only what an update names', async () => {
      await storage.players.update('ann', { name: 'Anna' }, receipt('rename'));
      expect(await storage.players.get('ann')).toEqual({ ...player('ann'), name: 'Anna' });
      expect(await storage.receipts.get('ann', 'rename')).toBeDefined();
    });

    it('deletes a player with everything of theirs, and nothing of others', async () => {
      await games.store([{ ...created('a'), receipt: receipt('k') }, created('b', { playerId: 'bob' })]);
      await storage.players.delete('ann');
      expect(await storage.players.get('ann')).toBeUndefined();
      expect(await games.get('a')).toBeUndefined();
      expect(await storage.receipts.get('ann', 'k')).toBeUndefined();
      expect(await listed({ playerId: 'bob' })).toEqual(['b']);
    });
  });

  describe('receipts', () => {
    it('keeps them per player until they are old', async () => {
      await games.store([
        { ...created('a'), receipt: receipt('old', 10) },
        { ...created('b'), receipt: receipt('new', 20) },
      ]);
      await storage.receipts.deleteOlderThan(20);
      expect(await storage.receipts.get('ann', 'old')).toBeUndefined();
      expect(await storage.receipts.get('ann', 'new')).toEqual(receipt('new', 20));
      expect(await storage.receipts.get('bob', 'new')).toBeUndefined();
    });
  });
}
