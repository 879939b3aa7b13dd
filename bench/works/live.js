import { setTimeout as sleep } from 'node:timers/promises';
import { mostGames } from '../lib/capacity.js';
import { Crowd } from '../lib/crowd.js';
import { compare, inTurns, median, round } from '../lib/figures.js';
import { onFrames } from '../lib/official.js';
import { gridcade, gridcadeFor } from '../lib/system.js';
import { colyseus } from '../peers/index.js';

/** Past Pac-Man's opening, in which nothing moves. */
const WARM_UP_MS = 5000;
const RIVALS = [gridcade, colyseus];
const ROUNDS = 3;

async function crowdOf(system, games) {
  const crowd = await Crowd.on(system);
  await crowd.addGames(games);
  await sleep(WARM_UP_MS);
  return crowd;
}

async function finish(crowd, row) {
  await crowd.stop();
  return row;
}

export async function idle() {
  const rows = await inTurns(RIVALS, ROUNDS, async (system) => {
    const server = await system.start();
    await sleep(2000);
    const { rss } = await server.ask('cpu');
    await server.stop();
    return { rssMiB: rss / 2 ** 20 };
  });
  compare('An idle server', rows);
}

export async function live() {
  const rows = await inTurns(RIVALS, ROUNDS, async (system) => {
    const crowd = await crowdOf(system, 500);
    return finish(crowd, { ...(await crowd.measure()), ...(await crowd.memory()) });
  });
  compare('500 live games, per game-second', rows);
}

/** As people write it in a playground or a template string. */
export async function idsInText() {
  const rows = await inTurns(
    [gridcadeFor('pacman', {}, { idInText: true }), colyseus],
    ROUNDS,
    async (system) => {
      const crowd = await crowdOf(system, 500);
      return finish(crowd, await crowd.measure());
    },
  );
  compare('500 live games, each with its id in the text of its subscription', rows);
}

export async function steered() {
  const rows = await inTurns([onFrames, colyseus], ROUNDS, async (system) => {
    const crowd = await Crowd.on(system);
    await crowd.addGames(500);
    crowd.steer(2);
    // Long enough for V8 to have optimised what runs only a thousand times a second.
    await sleep(3 * WARM_UP_MS);
    return finish(crowd, await crowd.measure());
  });
  compare('500 live games with 2 inputs a second each', rows);
}

export async function spectators() {
  const rows = await inTurns(RIVALS, ROUNDS, async (system) => {
    const crowd = await Crowd.on(system);
    await crowd.addGames(1);
    await crowd.addSpectators(499);
    await sleep(WARM_UP_MS);
    return finish(crowd, await crowd.measure());
  });
  compare('One game, 500 spectators', rows);
}

export async function capacity() {
  const rows = await inTurns(RIVALS, ROUNDS, async (system) => {
    const crowd = await crowdOf(system, 400);
    return finish(crowd, { games: await mostGames(crowd, () => 100) });
  });
  compare('The most games that hold 60 Hz with p99 lateness under 17 ms', rows);
}

export async function xonix() {
  const crowd = await crowdOf(gridcadeFor('xonix'), 500);
  compare('500 live games of Xonix, stage 5', {
    Gridcade: { ...(await crowd.measure()), ...(await crowd.memory()) },
  });
  await crowd.stop();
}

/** For one more player beside 500 steered games: to the acknowledgement, and to the first frame that the input has acted on. */
export async function latency() {
  const crowd = await crowdOf(gridcade, 500);
  crowd.steer(2);
  await sleep(WARM_UP_MS);
  const frames = [];
  const player = await gridcade.play(crowd.server.url, (tick) =>
    frames.push({ tick, atMs: performance.now() }),
  );
  const inputs = [];
  for (let turn = 0; turn < 100; turn++) {
    const sentMs = performance.now();
    const { move } = await player.steer(turn);
    inputs.push({ sentMs, tick: move.appliedAtTick, ackMs: performance.now() - sentMs });
    await sleep(37);
  }
  await sleep(200);
  const toFrame = inputs.map(({ sentMs, tick }) => frames.find((frame) => frame.tick >= tick).atMs - sentMs);
  compare('Median latency of an input, at 20 frames a second', {
    Gridcade: { ackMs: round(median(inputs.map(({ ackMs }) => ackMs))), frameMs: round(median(toFrame)) },
  });
  await player.close();
  await crowd.stop();
}
