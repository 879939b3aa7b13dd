import { expect, jest, test } from '@jest/globals';
import { outcomeOf } from '../support/refusal.js';
import { eventually, expectReplayToMatch, type Node, startLoad, useCluster } from './cluster.js';

jest.setTimeout(120_000);
const cluster = useCluster();

/** A game that `owner` runs, watched by its player through `other`. */
async function liveGame(player, other: Node, input = {}) {
  const game = await player.create('pacman', { lives: 99, ...input });
  const stream = await other.as(player).watch(game);
  await player.move(game, { direction: 'left' });
  if ('autopilot' in input) await player.patch(`/v1/games/${game.id}`, input);
  await stream.until(({ state }) => state.tick > 70);
  return { game, stream };
}

const keyframesOf = (stream) => stream.frames.filter(({ board }) => board);

async function nextKeyframe(stream) {
  await eventually(async () => keyframesOf(stream).length > 1);
  return keyframesOf(stream)[1];
}

async function expectToGoOn(stream) {
  const { tick } = stream.frames.at(-1).state;
  await eventually(async () => stream.frames.at(-1).state.tick > tick + 30);
}

test('after kill -9, two nodes race for the games, and each goes on once', async () => {
  const [a, b, c] = await cluster.start(3);
  const ann = await a.guest();
  const load = await startLoad(ann, [b, c]);
  const [played, piloted] = [await liveGame(ann, b), await liveGame(ann, c, { autopilot: true })];
  const lastSeen = played.stream.frames.at(-1).state.tick;

  await a.stop('SIGKILL');

  const keyframe = await nextKeyframe(played.stream);
  expect(keyframe).toMatchObject({ status: 'paused', revision: 1 });
  expect(keyframe.state.tick).toBeGreaterThanOrEqual(lastSeen - 120);
  expect((await nextKeyframe(piloted.stream)).status).toBe('playing');
  await expectToGoOn(piloted.stream);
  await load.stopAndCheck(c.as(ann));
  for (const { game } of [played, piloted]) await expectReplayToMatch(b.as(ann), game);
});

test('a node frozen past its lease writes and sends nothing stale when it wakes, and then rejoins', async () => {
  const [a, b] = await cluster.start(2);
  const ann = await a.guest();
  const load = await startLoad(ann, [b]);
  const { game, stream } = await liveGame(ann, b);
  const onFrozen = await ann.watch(game);
  const owner = await cluster.ownerOf(game);

  a.signal('SIGSTOP');
  await nextKeyframe(stream);
  const { game: moved } = await b.as(ann).move(game, { direction: 'none' });
  const seenBeforeWaking = onFrozen.frames.length;
  const readWhileFrozen = outcomeOf(
    ann.read(game).then(({ revision }) => expect(revision).toBe(moved.revision)),
  );
  a.signal('SIGCONT');

  expect(['OK', 'UNAVAILABLE']).toContain(await readWhileFrozen);
  await eventually(async () => onFrozen.frames.length > seenBeforeWaking);
  expect(onFrozen.frames[seenBeforeWaking]).toMatchObject({
    board: moved.board,
    status: 'paused',
    revision: 2,
  });
  expect(await eventually(() => ann.read(game))).toEqual(moved);
  expect(await cluster.ownerOf(game)).not.toBe(owner);
  await eventually(() => ann.create('sokoban'));
  await load.stopAndCheck(ann);
  await expectReplayToMatch(ann, game);
});

test('on SIGTERM a node hands its games over, and they keep playing', async () => {
  const [a, b] = await cluster.start(2);
  const ann = await a.guest();
  const load = await startLoad(ann, [b]);
  const { game, stream } = await liveGame(ann, b);

  expect((await a.stop('SIGTERM')).code).toBe(0);

  await nextKeyframe(stream);
  await expectToGoOn(stream);
  const ticks = stream.frames.map(({ state }) => state.tick);
  expect(ticks).toEqual(ticks.toSorted((x, y) => x - y));
  expect(new Set(stream.frames.slice(1).map(({ status }) => status))).toEqual(new Set(['playing']));
  await load.stopAndCheck(b.as(ann));
  await expectReplayToMatch(b.as(ann), game);
});

test.each(['postgres', 'nats'])('a restart of %s loses nothing, and streams go on', async (name) => {
  const [a, b] = await cluster.start(2);
  const ann = await a.guest();
  const load = await startLoad(ann, [a, b]);
  const { game, stream } = await liveGame(ann, b);

  await cluster.services[name].stop();
  await eventually(async () => (await fetch(`${b.url}/readyz`)).status === 503);
  await cluster.services[name].start();

  await load.progress();
  await eventually(() => b.as(ann).resume(game));
  await expectToGoOn(stream);
  await load.stopAndCheck(b.as(ann));
  const paused = await b.as(ann).pause(game);
  await eventually(async () => stream.frames.at(-1).revision === paused.revision);
  expect(stream.board).toEqual(paused.board);
  await expectReplayToMatch(ann, game);
});
