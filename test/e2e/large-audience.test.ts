import { describe, expect, jest, test } from '@jest/globals';
import { FrameQuery } from '../../src/modules/graphql/frame-query.js';
import { STREAM_TRANSPORTS } from '../support/client.js';
import { HALL } from '../support/large-levels.js';
import { slowDown } from '../support/slow-down.js';
import type { Stream } from '../support/stream.js';
import { useServer } from '../support/test-server.js';
import { echo } from './synced/games.js';

describe('a large audience', () => {
  const server = useServer({}, [echo]);
  const forty = <T>(open: () => Promise<T>) => Promise.all(Array.from({ length: 40 }, open));

  test('does not keep the server from answering until it has had its frames', async () => {
    const ann = await server.guest();
    const { id } = await ann.create('sokoban', { level: { text: HALL } });
    const socket = ann.socket();
    const query = `subscription { sokobanTicks(id: "${id}") { revision } }`;
    const streams = await forty(() => socket.subscribe(query, {}, (data) => data.sokobanTicks));

    const clock = slowDown(server, 1);
    await socket.graphql(`mutation { moveSokoban(id: "${id}", input: { lurd: "u" }) { applied } }`);
    const served = streams.filter(({ frames }) => frames.length === 2).length;
    clock.mockRestore();

    expect(served).toBeLessThan(40);
    for (const stream of streams) await stream.until(({ revision }: any) => revision === 1);
  });

  test.each(STREAM_TRANSPORTS)('over %s, gets the frames that had to wait before its end', async (via) => {
    const ann = await server.guest();
    const game = await ann.create('echo', { clock: 'stepped' });
    const streams = await forty(() => ann.watch(game, { via }));

    const clock = slowDown(server, 1);
    for (const word of ['hello', 'bye']) {
      await ann.move(game, { word });
      await ann.step(game, { ticks: 1 });
    }
    for (const stream of streams) await stream.completion();
    clock.mockRestore();

    for (const { events } of streams) expect(events.map(({ subject }) => subject)).toEqual(['hello', 'bye']);
  });

  /** Forty streams of a game that has just ended, most of which still wait for its last frame. */
  async function atTheEnd(via: (typeof STREAM_TRANSPORTS)[number], beforeLastFrame = () => {}) {
    const ann = await server.guest();
    const game = await ann.create('echo', { clock: 'stepped' });
    const streams = await forty(() => ann.watch(game, { via }));
    await ann.move(game, { word: 'bye' });
    beforeLastFrame();
    const clock = slowDown(server, 1);
    await ann.step(game, { ticks: 1 });
    return { streams, clock };
  }

  /** How many of the streams completed without the game's last event. */
  async function countCutShort(streams: Stream[]) {
    const endings = await Promise.allSettled(streams.map((stream) => stream.completion()));
    return streams.filter(({ events }, at) => endings[at].status === 'fulfilled' && events.length === 0)
      .length;
  }

  test.each(STREAM_TRANSPORTS)(
    'over %s, is not told that a stream is complete if a shutdown cut it short',
    async (via) => {
      const { streams, clock } = await atTheEnd(via);

      await server.stop();
      clock.mockRestore();
      await server.start();

      expect(await countCutShort(streams)).toBe(0);
    },
  );

  test('is told of a last frame that cannot be encoded, and so is the operator', async () => {
    const { streams } = await atTheEnd('graphql-ws', () =>
      jest.spyOn(FrameQuery.prototype, 'encode').mockImplementation(() => {
        throw new Error('No such letter');
      }),
    );

    const cutShort = await countCutShort(streams);
    jest.restoreAllMocks();

    expect(cutShort).toBe(0);
    expect(server.takeFaults()).toEqual(streams.map(() => expect.stringContaining('No such letter')));
  });
});
