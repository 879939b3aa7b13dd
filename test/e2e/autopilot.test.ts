import { beforeEach, describe, expect, test } from '@jest/globals';
import { type Client, pathOf } from '../support/client.js';
import { problemOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';
import { APIS, call, titled } from './either-api.js';
import { pictureOf, TICK_PLAYS } from './plays.js';

const server = useServer();
let ann: Client;
beforeEach(async () => void (ann = await server.guest()));

const replayOf = ({ id }) => ann.get(`/v1/games/${id}/replay`);
const verdictOn = async (game) => ann.post('/v1/replays/verify', await replayOf(game));

describe.each(TICK_PLAYS)('the autopilot of $kind', ({ kind, options }) => {
  const create = (more = {}) =>
    ann.create(kind, { ...options, autopilot: true, visibility: 'public', ...more });
  const running = async () => ann.resume(await create({ clock: 'realtime' }));

  test.each(APIS)('is turned on over %s, plays steps, and gives way to a move', async (api) => {
    const game = await create({ autopilot: false });
    const send = (name: string, input: object) => call(ann, api, name, { id: game.id, input });

    await send('updateGame', { autopilot: true });
    const { game: played } = await send(`step${titled(kind)}`, { ticks: 600 });
    const { inputs } = await replayOf(game);
    const { game: moved } = await send(`move${titled(kind)}`, { direction: 'none' });
    await ann.step(game, { ticks: 300 });

    expect(played).toMatchObject({ autopilot: true, revision: 2 });
    expect(played.state.score).toBeGreaterThan(0);
    expect(inputs).not.toEqual([]);
    expect(moved.autopilot).toBe(false);
    expect((await replayOf(game)).inputs).toEqual([...inputs, { atTick: 601, direction: 'none' }]);
  });

  test('plays in real time as it does in steps, and raises no revision', async () => {
    const game = await running();

    await server.passTicks(400);

    const { game: stepped } = await ann.step(await create(), { ticks: 400 });
    expect(await ann.read(game)).toMatchObject({ ...pictureOf(stepped), revision: game.revision });
    expect(await verdictOn(game)).toMatchObject({ valid: true, result: { tick: 400 } });
  });

  test('can be forked between two saves, and the fork is off autopilot', async () => {
    const game = await running();
    await server.passTicks(270);

    for (let round = 0; round < 8; round++) {
      await server.passTicks(7);
      const fork = await ann.post(`${pathOf(game)}/forks`);
      expect(fork).toMatchObject({ ...pictureOf(await ann.read(game)), autopilot: false, status: 'paused' });
    }
  });

  test('runs for as long as anyone watches', async () => {
    const game = await running();
    const stream = await server.anonymous.watch(game, { via: 'sse', rate: 1 });
    await server.passMs(11_000);
    expect((await server.anonymous.read(game)).status).toBe('playing');

    await stream.close();
    await server.passMs(1100);

    expect(await server.anonymous.read(game)).toMatchObject({ status: 'paused', pauseReason: 'absent' });
  });

  test('goes on after a restart', async () => {
    const game = await running();
    await server.passTicks(333);
    const before = await server.anonymous.read(game);

    await server.restart();

    expect(await ann.read(game)).toMatchObject({
      ...pictureOf(before),
      autopilot: true,
      pauseReason: 'restart',
    });
    const { inputs } = await replayOf(game);
    await ann.resume(game);
    await server.passTicks(300);
    expect((await replayOf(game)).inputs.length).toBeGreaterThan(inputs.length);
    expect(await verdictOn(game)).toMatchObject({ valid: true, result: { tick: 633 } });
    await ann.pause(game);
  });
});

test('Sokoban has no autopilot', async () => {
  const { id } = await ann.create('sokoban');

  expect((await problemOf(ann.patch(`/v1/games/${id}`, { autopilot: true }))).errors).toMatchObject([
    { path: 'autopilot' },
  ]);
});
