import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { FrameQuery } from '../../src/modules/graphql/frame-query.js';
import { OperationRunner } from '../../src/modules/graphql/operation-runner.js';
import { useServer } from '../support/test-server.js';

const server = useServer();
afterEach(() => void jest.restoreAllMocks());

async function annWithGames(count: number) {
  const ann = await server.guest();
  const games = await Promise.all(
    Array.from({ length: count }, () => ann.create('pacman', { clock: 'stepped' })),
  );
  return { ann, socket: ann.socket(), ids: games.map(({ id }) => id) };
}

describe('texts on a socket that differ only in their ids and counts', () => {
  test('share one compiled subscription and one operation, and each gets its own game', async () => {
    const { socket, ids } = await annWithGames(9);
    const runs = jest.spyOn(OperationRunner.prototype, 'run');
    const frames = jest.spyOn(FrameQuery.prototype, 'encode');

    for (const [index, id] of ids.entries()) {
      const ticks = index + 1;
      const stream = await socket.subscribe(`subscription { pacmanTicks(id: "${id}") { gameId tick } }`);
      const answer = await socket.graphql(
        `mutation { stepPacman(id: "${id}", input: {ticks: ${ticks}}) { game { id tick } } }`,
      );
      expect(answer.stepPacman.game).toEqual({ id, tick: ticks });
      const { pacmanTicks } = await stream.until((data) => data.pacmanTicks.tick > 0);
      expect(pacmanTicks).toEqual({ gameId: id, tick: ticks });
    }

    // The first text of each shape has its own.
    expect([new Set(runs.mock.contexts).size, new Set(frames.mock.contexts).size]).toEqual([2, 2]);
  });

  test.each<[string, (id: string, count: number) => string]>([
    ['a missing game', (id) => `{ game(id: "${id}") { id }\n b: game(id: "x${id}") { id } }`],
    [
      'a count out of range',
      (id, count) => `{ simulatePacman(id: "${id}", input: {ticks: ${count}0000}) { __typename } }`,
    ],
    [
      'fields that merge or clash',
      (id, count) =>
        `{ game(id: "${id}") { id } game(id: "${count > 1 ? id.replace(/./, 'x') : id}") { name } }`,
    ],
    ['a page size', (id, count) => `{ game(id: "${id}") { id } games(first : ${count}00) { nextCursor } }`],
    ['a literal in a comment', (id, count) => `{ game(id: "${id}") { id } } # note: ${count}`],
    [
      'a literal in a string',
      (id, count) => `mutation { updateGame(id: "${id}", input: {name: "lap: ${count}"}) { name } }`,
    ],
    ['a default value', (id) => `query ($id: ID = "${id}") { game(id: $id) { id } }`],
  ])('are answered as over HTTP, with %s', async (_case, textOf) => {
    const { ann, socket, ids } = await annWithGames(3);
    const settled = (answer: Promise<unknown>) => answer.catch(({ code, message }) => ({ code, message }));

    for (const [index, id] of ids.entries()) {
      const text = textOf(id, 1 + 4 * index);
      expect(await settled(socket.graphql(text))).toEqual(await settled(ann.graphql(text)));
    }
  });
});
