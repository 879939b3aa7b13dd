import { readdirSync, readFileSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { pathOf } from '../support/client.js';
import { useServer } from '../support/test-server.js';

const FIXTURES = 'test/fixtures';
const versions = readdirSync(FIXTURES).flatMap((name) => /^(.+)\.sqlite$/.exec(name)?.[1] ?? []);

describe.each(versions)('a database written by %s', (version) => {
  const server = useServer();
  const { token, steps, games, collection, leaderboard } = JSON.parse(
    readFileSync(join(FIXTURES, `${version}.json`), 'utf8'),
  );
  const ann = server.withToken(token);

  beforeAll(async () => {
    await server.stop();
    await copyFile(join(FIXTURES, `${version}.sqlite`), join(server.folder, 'gridcade.sqlite'));
    await server.start();
  });

  async function expectRestoredFromSnapshot(game: any) {
    expect(await server.storage.games.get(game.id)).toMatchObject({
      snapshot: expect.any(Object),
      tail: expect.arrayContaining([expect.anything()]),
    });
    expect(await ann.read(game)).toMatchObject(game);
  }

  test('has a game of Sokoban that can be undone and won', async () => {
    const game = games.sokoban;
    await expectRestoredFromSnapshot(game);

    expect((await ann.post(`${pathOf(game)}/undo`)).game.state.moves).toBe(game.state.moves - 1);
    expect((await ann.move(game, { lurd: 'ur' })).game.status).toBe('won');
  });

  test.each(['pacman', 'xonix'])(
    'has a game of %s that goes on as if it had never been stored',
    async (kind) => {
      const game = games[kind];
      await expectRestoredFromSnapshot(game);
      const { lives, seed } = game.setup;
      const twin = await ann.create(kind, { clock: 'stepped', lives, seed });
      for (const step of steps) await ann.step(twin, step);

      const more = { ticks: 300, direction: 'down' };
      const { board, state } = (await ann.step(twin, more)).game;
      expect(state.tick).toBe(game.state.tick + 300);
      expect((await ann.step(game, more)).game).toMatchObject({ board, state });
    },
  );

  test('has its collection', async () => {
    const path = `/v1/sokoban/collections/${collection.id}`;

    expect(await ann.get(path)).toMatchObject({ title: collection.title, levelCount: 1 });
    expect((await ann.get(`${path}/levels`)).items).toMatchObject([{ number: 1 }]);
  });

  test('has its ranked result', async () => {
    const { items } = await ann.get('/v1/pacman/leaderboard?clock=stepped');

    expect(items).toMatchObject([{ ...leaderboard.items[0], gameId: games.ranked.id }]);
    expect(await ann.read(games.ranked)).toMatchObject(games.ranked);
  });
});
