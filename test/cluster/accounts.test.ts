import { expect, test } from '@jest/globals';
import pg from 'pg';
import { TableWalk } from '../e2e/accounts/every-table.js';
import { link, ME } from '../e2e/accounts/support.js';
import { HALL } from '../e2e/levels.js';
import { column, guests, seated } from '../e2e/seats/support.js';
import { sql } from '../support/postgres.js';
import { outcomeOf } from '../support/refusal.js';
import { useStudio } from '../support/studio-sign-in.js';
import { eventually, type Node, useCluster } from './cluster.js';

const studio = useStudio({ GAMES: 'test/e2e/seats/games.ts' });
const cluster = useCluster();

const query = (text: string) => sql(cluster.databaseUrl, text);
const walkOn = (node: Node) =>
  new TableWalk({
    tables: async () =>
      (await query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
        .map((it) => it.tablename)
        .sort(),
    query,
    guest: () => node.guest(),
    account: () => studio.account(node),
  });

test.each(['export', 'deletion', 'linking'] as const)('%s covers every table of PostgreSQL', async (part) => {
  const [node] = await cluster.start(1, studio.environment);

  await walkOn(node)[part]();
});

test('a link reaches the games that another node holds, runs and writes to', async () => {
  const [a, b] = await cluster.start(2, studio.environment);
  const [[guest, rival], account] = [await guests(a, 2), await studio.account(b)];
  const [idle, running] = [await guest.create('sokoban', HALL), await guest.create('pacman', { lives: 99 })];
  const table = await seated([rival, guest], 'taps');
  await Promise.all([guest.resume(running), rival.watch(table), guest.watch(table)]);
  await eventually(async () => (await rival.read(table)).status === 'playing');
  let isLinked = false;
  const writing = (async () => {
    for (let key = 0; !isLinked; key++)
      await eventually(() => rival.move(table, { by: 0 }, { key: `${key}` }));
  })();

  await Promise.all([link(account, guest), link(a.as(account), guest)]);

  expect((await account.move(idle, { direction: 'down' })).game.player).toEqual(account.player);
  isLinked = true;
  await writing;
  expect(await account.read(running)).toMatchObject({ status: 'playing', player: account.player });
  expect(column(await rival.read(table), 'player')).toEqual([rival.player, account.player]);
  expect(JSON.stringify(await query('SELECT * FROM games'))).not.toContain(guest.player!.id);
  for (const node of [a, b]) expect(await outcomeOf(node.as(guest).get(ME))).toBe('UNAUTHENTICATED');
});

test('a link that no node was told of reaches them all the same', async () => {
  const [node] = await cluster.start(1, studio.environment);
  const [guest, account] = [await node.guest(), await studio.account(node)];
  const game = await guest.create('sokoban', HALL);

  await query(`UPDATE games SET player_id = '${account.player!.id}', commits = commits + 1;
    DELETE FROM players WHERE id = '${guest.player!.id}'`);

  expect((await eventually(() => account.read(game))).player).toEqual(account.player);
});

test('a node that is killed in the middle of a link leaves nothing of it', async () => {
  const [a, b] = await cluster.start(2, studio.environment);
  const walk = walkOn(b);
  const [account, guest] = [await studio.account(b), await walk.busyGuest()];
  const before = await walk.marksOf(guest);
  const blocker = new pg.Client(cluster.databaseUrl);
  await blocker.connect();
  await blocker.query('BEGIN; LOCK TABLE links IN SHARE MODE');

  const cutOff = link(a.as(account), guest).catch(() => 'cut off');
  await cluster.untilSomeoneWaits();
  await a.stop('SIGKILL');
  await blocker.end();

  expect(await cutOff).toBe('cut off');
  expect(await walk.marksOf(guest)).toEqual(before);
  await link(account, guest);
  await walk.expectMoved(before, guest, account);
});

test('nodes remove unseen guests side by side, and keep the others', async () => {
  const [first] = await cluster.start(1, studio.environment);
  const [kept, ...unseen] = await guests(first, 31);
  const tables = await Promise.all(unseen.map((guest) => seated([guest, kept], 'race')));
  await first.stop();
  await query(`UPDATE players SET seen_at = CASE WHEN id = '${kept.player!.id}' THEN NULL ELSE 1 END`);

  const nodes = await cluster.start(2, { ...studio.environment, GUEST_RETENTION_DAYS: '30' });

  await eventually(async () => (await query('SELECT id FROM players')).length === 1);
  for (const table of tables)
    expect(column(await nodes[0].as(kept).read(table), 'player')).toEqual([null, kept.player]);
});
