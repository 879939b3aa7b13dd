import { expect, test } from '@jest/globals';
import pg from 'pg';
import { sql } from '../support/postgres.js';
import { outcomeOf } from '../support/refusal.js';
import { useCluster } from './cluster.js';

const cluster = useCluster();
const ME = '/v1/players/me';
const UP = { direction: 'up' };

/** A player with one game, and another transaction that holds every row of the table. */
async function startBesideLockOn(table: string) {
  const [node] = await cluster.start(1, { NATS_URL: '' });
  const ann = await node.guest();
  const game = await ann.create('sokoban');
  const other = new pg.Client(cluster.databaseUrl);
  node.closeAfterTest({ close: () => other.end() });
  await other.connect();
  await other.query(`BEGIN; SELECT FROM ${table} FOR UPDATE`);
  return { node, ann, game, other };
}

test('a write that waits too long for a lock is cancelled, and not left waiting in PostgreSQL', async () => {
  const { ann, game, other } = await startBesideLockOn('games');

  expect(await outcomeOf(ann.move(game, UP))).toBe('UNAVAILABLE');

  expect(await cluster.waitingForLocks()).toEqual([]);
  await other.query('ROLLBACK');
  expect((await ann.move(game, UP)).game.revision).toBe(1);
});

test('a deletion that waits for a commit to a game leaves the player free for that commit to refer to', async () => {
  const { ann, other } = await startBesideLockOn('games');
  const deletion = outcomeOf(ann.delete(ME));
  await cluster.untilSomeoneWaits();

  const { rowCount } = await other.query('SELECT FROM players FOR KEY SHARE SKIP LOCKED');
  await other.query('COMMIT');

  expect([rowCount, await deletion]).toEqual([1, 'OK']);
});

test.each([
  ['a move', (ann, game) => ann.move(game, UP, { key: 'move' }), [{ revision: 1 }]],
  ['a deletion', (ann) => ann.delete(ME), []],
])('%s that PostgreSQL aborts to end a deadlock is written again', async (_, write, games) => {
  const { node, ann, game, other } = await startBesideLockOn('players');
  const outcome = outcomeOf(write(ann, game));
  await cluster.untilSomeoneWaits();

  // Whichever has waited a second is aborted: the write, unless this comes later than that.
  await other.query('SELECT FROM games FOR UPDATE').catch(() => undefined);
  await other.query('ROLLBACK');

  expect(await outcome).toBe('OK');
  expect(await sql(cluster.databaseUrl, 'SELECT revision::int FROM games')).toEqual(games);
  expect(node.takeFaults()).toEqual([]);
});
