import { describe, expect, test } from '@jest/globals';
import { STREAM_TRANSPORTS } from '../support/client.js';
import { HALL } from '../support/large-levels.js';
import { slowDown } from '../support/slow-down.js';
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
});
