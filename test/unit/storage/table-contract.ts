import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import type { Commit } from '../../../src/domain/features/game-resources.js';
import { WriteConflict } from '../../../src/domain/features/write-conflict.js';
import { NEWCOMER, ratingOf } from '../../../src/domain/features/rankings/ratings.js';
import { FREE_SEAT, playersOf } from '../../../src/domain/game/seating.js';
import type { Storage } from '../../../src/infra/storage.js';
import { ratingsAfterWins } from '../../support/ratings.js';
import { created, next, player, receipt } from './rows.js';

const served = ['race/1'];

function seating(playerIds: (string | null)[], terms = {}) {
  const seats = playerIds.map((playerId) => ({ ...FREE_SEAT, playerId }));
  return {
    invite: null,
    open: false,
    match: null,
    turnSeconds: null,
    expiresAt: 9,
    resumeAt: null,
    ...terms,
    seats,
  };
}

/** The first commit of a game of the first of these players. */
function table(id: string, playerIds: (string | null)[], { terms, origin, ...progress }: any = {}) {
  return created(
    id,
    { kind: 'race', clock: 'turn', seats: playerIds.length, key: 'ab', playerId: playerIds[0], ...origin },
    { seating: seating(playerIds, terms), ...progress },
  );
}

function reseated(previous: Commit, playerIds: (string | null)[], rest = {}) {
  const progress = { playerId: playerIds.find(Boolean), seating: seating(playerIds) };
  return next(previous, { progress, playersBefore: playersOf(previous.progress), ...rest });
}

/** A ranked game between newcomers, who are given from the winner down. */
function rated(id: string, playerIds: string[], kind = 'race'): Commit {
  const placings = [
    playerIds.map((playerId, index) => ({ playerId, isRated: true, rank: index + 1, skill: NEWCOMER })),
  ];
  return { ...table(id, ['cat', null], { origin: { kind, ranked: true } }), placings };
}

const idsOf = (games: { id: string }[]) => games.map(({ id }) => id);

/** What every adapter of the storage ports must do for games of several seats. */
export function tableContract(open: () => Promise<Storage>) {
  let storage: Storage;
  let games: Storage['games'];
  let tables: Storage['tables'];
  const listed = async (playerId: string, query = {}) =>
    idsOf(await games.list({ playerId, served, limit: 9, ...query }));

  beforeEach(async () => {
    ({ games, tables } = storage = await open());
    for (const id of ['ann', 'bob', 'cat']) await storage.players.add(player(id));
  });
  afterEach(() => storage.close());

  describe('seats', () => {
    it('gives back a shared game as it was stored', async () => {
      const game = table('a', ['ann', null], { dueAt: 1_900_000_000_000.25, terms: { invite: 'x' } });
      await games.store([game]);
      expect(await games.get('a')).toEqual({
        origin: game.origin,
        progress: game.progress,
        snapshot: null,
        tail: [],
      });
    });

    it('finds a game by its room code until it is over', async () => {
      const game = table('a', ['ann', null], { terms: { code: { text: 'CDFGHJ', expiresAt: 1 } } });
      await games.store([game]);
      expect([await tables.withCode('CDFGHJ'), await tables.withCode('CDFGHK')]).toEqual(['a', undefined]);
      await games.store([next(game, { progress: { status: 'finished' }, playersBefore: ['ann'] })]);
      expect(await tables.withCode('CDFGHJ')).toBeUndefined();
    });

    it('stores a checkpoint, a move and any other change in one batch', async () => {
      const first = ['a', 'b', 'c'].map((id) => table(id, ['ann', 'bob']));
      const changes = [{ tick: 7, checksum: 1 }, { revision: 1, updatedAt: 9 }, { name: 'New' }];
      const second = first.map((commit, index) =>
        next(commit, { progress: changes[index], playersBefore: ['ann', 'bob'] }),
      );
      for (const batch of [first, second]) await games.store(batch);
      for (const { origin, progress } of second)
        expect((await games.get(origin.id))?.progress).toEqual(progress);
    });

    it('follows who sits down and who goes, and passes the game on', async () => {
      const first = table('a', ['ann', null, null]);
      const joined = reseated(first, ['ann', 'bob', 'cat']);
      for (const commit of [first, joined, reseated(joined, [null, 'bob', 'cat'])])
        await games.store([commit]);
      await games.store([created('alone', { playerId: 'bob' })]);

      expect([await tables.gamesOf('ann', 9), await tables.gamesOf('bob', 9)]).toEqual([[], ['a']]);
      await storage.players.delete('ann');
      expect([await listed('bob'), await listed('cat')]).toEqual([['a'], ['a']]);
      await games.delete('a', null);
      expect(await tables.gamesOf('cat', 9)).toEqual([]);
    });

    it('lists a player’s own games and those joined as one list', async () => {
      await games.store([
        table('a', ['ann', 'bob'], { updatedAt: 4 }),
        table('b', ['bob', 'ann'], { updatedAt: 3, status: 'finished' }),
        table('c', ['cat', 'bob'], { updatedAt: 2, status: 'finished' }),
        table('d', ['bob', null], { updatedAt: 1 }),
        table('e', ['ann', 'cat'], { updatedAt: 5 }),
      ]);
      expect(await listed('bob')).toEqual(['a', 'b', 'c', 'd']);
      expect(await listed('bob', { after: { at: 4, id: 'a' }, limit: 2 })).toEqual(['b', 'c']);
      expect(await listed('bob', { statuses: ['playing'] })).toEqual(['a', 'd']);
      expect(await listed('bob', { served: ['race/2'] })).toEqual([]);
      expect(await tables.gamesOf('bob', 3)).toHaveLength(3);
    });

    it('deletes no player who has a seat, nor one who takes it at that moment', async () => {
      const first = table('a', ['ann', null]);
      await games.store([first]);
      expect(await storage.players.delete('ann')).toBe(false);
      expect(await listed('ann')).toEqual(['a']);

      const [joining, deletion] = await Promise.allSettled([
        games.store([reseated(first, ['ann', 'bob'])]),
        storage.players.delete('bob'),
      ]);
      expect(deletion).toEqual({ status: 'fulfilled', value: joining.status === 'rejected' });
    });

    it('seats no player who is gone', async () => {
      const first = table('a', ['ann', null]);
      await games.store([first]);
      await expect(games.store([reseated(first, ['ann', 'nobody'])])).rejects.toThrow(WriteConflict);
      expect((await games.get('a'))?.progress).toEqual(first.progress);
    });

    it('seats no player who is banned, but lets one leave', async () => {
      const [waiting, full] = [table('a', ['ann', null]), table('b', ['ann', 'bob'])];
      await games.store([waiting, full]);
      const audit = { id: '1', at: 1, action: 'ban_player', target: 'bob', address: null } as any;
      await storage.admin.editPlayer('bob', { banned: { to: true, audit } });

      await expect(games.store([reseated(waiting, ['ann', 'bob'])])).rejects.toThrow(WriteConflict);
      await expect(games.store([table('c', ['bob', null])])).rejects.toThrow(WriteConflict);
      await games.store([reseated(full, ['ann', null])]);
      expect(await tables.gamesOf('bob', 9)).toEqual([]);
    });

    it('says that a write was overtaken if its receipt’s key is taken', async () => {
      await games.store([{ ...table('a', ['ann', null]), receipts: [receipt('key')] }]);
      await expect(
        games.store([{ ...table('b', ['ann', null]), receipts: [receipt('key')] }]),
      ).rejects.toThrow(WriteConflict);
    });

    it('takes a commit to a game that no server holds, but only the next', async () => {
      const first = table('a', ['ann', 'bob']);
      const left = reseated(first, [null, 'bob'], { receipts: [receipt('leave')] });
      await games.store([first]);
      await games.storeUnheld(left);

      expect((await games.get('a'))?.progress).toEqual(left.progress);
      expect([await listed('ann'), await storage.receipts.get('ann', 'leave')]).toEqual([
        [],
        receipt('leave'),
      ]);
      await expect(games.storeUnheld(reseated(first, ['ann', null]))).rejects.toThrow();
    });
  });

  describe('lobbies', () => {
    const waiting = (id: string, terms: object, at: number, progress = {}) =>
      table(id, ['ann', null], {
        terms,
        origin: { createdAt: at },
        status: 'waiting',
        visibility: 'public',
        updatedAt: at,
        ...progress,
      });

    it('lists the open games for as long as they wait in public', async () => {
      const open = async (range = {}) => idsOf(await games.listOpen({ served, limit: 9, ...range }));
      const [a, b, c] = ['a', 'b', 'c'].map((id, at) => waiting(id, { open: true }, at));
      await games.store([a, b, c, waiting('invited', {}, 4), waiting('matched', { match: 'm' }, 5)]);
      expect(await open()).toEqual(['c', 'b', 'a']);
      expect(await open({ after: { at: 2, id: 'c' }, limit: 1 })).toEqual(['b']);
      expect(await open({ served: ['race/2'] })).toEqual([]);

      const playersBefore = ['ann'];
      await games.store([
        next(a, { playersBefore, progress: { status: 'playing' } }),
        next(b, { playersBefore, progress: { visibility: 'private' } }),
      ]);
      expect(await open()).toEqual(['c']);
    });

    it('lists the matches that wait, and no other waiting game', async () => {
      await games.store([
        waiting('a', { match: '00ff' }, 1),
        waiting('b', { match: 'ff00' }, 2),
        waiting('started', { match: 'ff00' }, 3, { status: 'playing' }),
        waiting('open', { open: true }, 4),
        waiting('invited', {}, 5),
      ]);
      expect(idsOf(await games.listMatches({ served, limit: 9 }))).toEqual(['b', 'a']);
      expect(await games.listMatches({ served: ['race/2'], limit: 9 })).toEqual([]);
    });

    it('finds the games that wait for some matches, oldest first', async () => {
      const oldest = waiting('b', { match: 'n' }, 1.5);
      await games.store([
        waiting('a', { match: 'm' }, 2),
        oldest,
        waiting('other', { match: 'o' }, 3),
        waiting('started', { match: 'm' }, 4, { status: 'playing' }),
      ]);
      expect(await tables.waitingFor(['m', 'n'])).toEqual([
        { id: 'b', createdAt: 1.5, seating: oldest.progress.seating },
        expect.objectContaining({ id: 'a' }),
      ]);
    });

    it('finds the games that some players have begun and not ended', async () => {
      await games.store([
        waiting('waits', {}, 1),
        table('hers', ['cat', 'ann']),
        table('his', ['bob', 'cat'], { status: 'paused' }),
        table('over', ['ann', 'bob'], { status: 'finished' }),
        table('other', ['cat', null]),
      ]);
      expect(idsOf(await tables.underWayFor(['ann', 'bob'])).sort()).toEqual(['hers', 'his']);
    });

    it('lets games be stored while players are paired, and passes on a failure', async () => {
      const round = tables.whileMatching(async () => {
        await games.store([waiting('a', { match: 'm' }, 1)]);
        throw new Error('Boom');
      });
      await expect(round).rejects.toThrow('Boom');
      expect(idsOf(await tables.waitingFor(['m']))).toEqual(['a']);
    });
  });

  describe('time', () => {
    const NOW = 1_900_000_000_000.5;

    it('gives the served games that are due, earliest first and from a place, and when the next is', async () => {
      const due = (id: string, dueAt: number | null, origin = {}) =>
        table(id, ['ann', 'bob'], { dueAt, origin });
      expect(await tables.nextDueAt(NOW)).toBeUndefined();
      await games.store([
        due('a', NOW),
        due('b', NOW - 1),
        due('c', NOW),
        due('soon', NOW + 0.25),
        due('later', NOW + 9),
        due('never', null),
        due('unserved', 0, { rulesVersion: 2 }),
      ]);
      expect(idsOf(await tables.due(served, NOW, undefined, 9))).toEqual(['unserved', 'b', 'a', 'c']);
      expect(await tables.due(served, NOW, undefined, 1)).toEqual([{ id: 'unserved', dueAt: 0 }]);
      expect(idsOf(await tables.due(served, NOW, { id: 'a', dueAt: NOW }, 9))).toEqual(['c']);
      expect(await tables.nextDueAt(NOW)).toBe(NOW + 0.25);
    });

    it('knows when a game with a timer was last played', async () => {
      expect(await tables.lastPlayedAt()).toBeUndefined();
      await games.store([
        table('a', ['ann', 'bob'], { dueAt: 9, updatedAt: NOW - 1 }),
        table('b', ['ann', 'bob'], { dueAt: 1, updatedAt: NOW }),
        table('c', ['ann', 'bob'], { dueAt: null, updatedAt: NOW + 1 }),
      ]);
      expect(await tables.lastPlayedAt()).toBe(NOW);
    });

    it('adds up the silences that were longer than expected, and no heartbeat from a clock that lags', async () => {
      const downMs: number[] = [];
      for (const ms of [0, 1000, 5000.25, 100, 5500, 7000])
        downMs.push(await tables.heartbeat(NOW + ms, 1000.5));
      expect(downMs).toEqual([0, 0, 4000.25, 4000.25, 4000.25, 5500.25]);
    });
  });

  describe('ratings', () => {
    const ratings = async (after?: { rating: number; playerId: string }, limit = 9) =>
      (await storage.ratings.of('race').after(after, limit)).map(({ player, rating, games }) => [
        player.id,
        rating,
        games,
      ]);

    it('rates the players of a game, for its kind alone', async () => {
      await games.store([rated('a', ['ann', 'bob'])]);
      expect(await ratings()).toEqual([
        ['ann', 1138, 1],
        ['bob', 927, 1],
      ]);
      expect((await storage.ratings.of('race').after(undefined, 1))[0].player).toEqual({
        id: 'ann',
        name: 'Player ann',
        guest: true,
      });
      expect(ratingOf((await storage.ratings.skillOf('race', 'ann'))!)).toBe(1138);
      expect(await storage.ratings.skillOf('other', 'ann')).toBeUndefined();
    });

    it.each([
      ['in one batch', (commits: Commit[]) => games.store(commits)],
      ['at the same time', (commits: Commit[]) => Promise.all(commits.map((it) => games.store([it])))],
    ])('rates games that end %s as if they had been played in turn', async (_when, store) => {
      const wins = Array.from({ length: 50 }, (_, index) => rated(`${index}`, ['ann', 'bob']));
      await store([...wins, rated('other', ['bob', 'ann'], 'other')]);
      const [won, lost] = ratingsAfterWins(50);
      expect(await ratings()).toEqual([
        ['ann', won, 50],
        ['bob', lost, 50],
      ]);
    });

    it('lists equal ratings by id, also from a place', async () => {
      await storage.players.add(player('dan'));
      await games.store([rated('a', ['ann', 'bob']), rated('b', ['dan', 'cat'])]);
      expect((await ratings()).map(([id]) => id)).toEqual(['dan', 'ann', 'cat', 'bob']);
      expect(await ratings({ rating: 927, playerId: 'cat' })).toEqual([['bob', 927, 1]]);
    });

    it('counts nothing of a batch that fails, or of a commit that is repeated', async () => {
      await games.store([rated('a', ['ann', 'bob'])]);
      const before = await ratings();
      await expect(games.store([rated('a', ['ann', 'bob'])])).rejects.toThrow();
      await expect(games.store([rated('b', ['ann', 'bob']), next(created('missing'))])).rejects.toThrow();
      expect(await ratings()).toEqual(before);
    });

    it('forgets a deleted player, and still rates the opponent', async () => {
      await games.store([rated('a', ['ann', 'bob'])]);
      await storage.players.delete('bob');
      await games.store([rated('b', ['ann', 'bob'])]);
      expect(await ratings()).toEqual([['ann', 1256, 2]]);
    });
  });
}
