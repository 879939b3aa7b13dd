import { expect, test } from '@jest/globals';
import { gridcade } from '../support/cli.js';
import { useServer } from '../support/test-server.js';
import { useCluster } from './cluster.js';

const cluster = useCluster();
const sqlite = useServer();

test('`copy` moves an installation from SQLite to PostgreSQL, where its players play on', async () => {
  const ann = await sqlite.guest('Ann 🎮');
  const levels = await ann.post('/v1/sokoban/collections', '#####\n#@$.#\n#####\n\n'.repeat(1200));
  const ranked = await ann.create('xonix', { ranked: true, clock: 'stepped' });
  await ann.step(ranked, { ticks: 36_000, direction: 'down' });
  const pacman = await ann.create('pacman', { clock: 'stepped', autopilot: true });
  const stepped = await ann.step(pacman, { ticks: 5000 }, { key: 'k' });
  const paths = [
    '/v1/games',
    '/v1/sokoban/collections',
    `/v1/sokoban/collections/${levels.id}/levels/1200`,
    '/v1/xonix/leaderboard?clock=stepped',
  ];
  const before = await Promise.all(paths.map(ann.get));
  const copy = () => gridcade(['copy', sqlite.environment.DATABASE_URL, cluster.databaseUrl]);

  expect((await copy()).stderr).toContain('another Gridcade server is using it');
  await sqlite.stop();
  expect(await copy()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('games: 2 of 2 rows, checked'),
  });
  expect((await copy()).stderr).toContain('already holds players');

  const [node] = await cluster.start(1);
  expect(await Promise.all(paths.map(node.as(ann).get))).toEqual(before);
  expect(await node.as(ann).step(pacman, { ticks: 5000 }, { key: 'k' })).toEqual(stepped);
  expect((await node.as(ann).step(pacman, { ticks: 1 })).game.state.tick).toBe(5001);
});
