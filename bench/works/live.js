import { setTimeout as sleep } from 'node:timers/promises';
import { Crowd } from '../lib/crowd.js';
import { compare, median, round } from '../lib/figures.js';
import { gridcade, gridcadeFor } from '../lib/system.js';
import { colyseus } from '../peers/index.js';

/** Past Pac-Man's opening, in which nothing moves. */
const WARM_UP_MS = 5000;

async function crowdOf(system, games) {
  const crowd = await Crowd.on(system);
  await crowd.addGames(games);
  await sleep(WARM_UP_MS);
  return crowd;
}

/** 500 games with a subscriber each, left alone and then steered twice a second. */
export async function live() {
  const [quiet, steered] = [{}, {}];
  for (const system of [gridcade, colyseus]) {
    const crowd = await crowdOf(system, 500);
    quiet[system.name] = { ...(await crowd.measure()), ...(await crowd.memoryPerClient()) };
    const stopSteering = crowd.steer(2);
    await sleep(3000);
    steered[system.name] = await crowd.measure();
    stopSteering();
    await sleep(200);
    await crowd.stop();
  }
  compare('500 live games, per game-second (targets: cpuUs 0.7, rssKiB 0.5)', quiet);
  compare('The same with 2 inputs a second (target: cpuUs 1.0)', steered);
}

export async function spectators() {
  const rows = {};
  for (const system of [gridcade, colyseus]) {
    const crowd = await Crowd.on(system);
    await crowd.addGames(1);
    await crowd.addSpectators(499);
    await sleep(WARM_UP_MS);
    rows[system.name] = await crowd.measure();
    await crowd.stop();
  }
  compare('One game, 500 spectators (target: cpuUsPerFrame 1.15)', rows);
}

/** Adds 100 games at a time, until the median of three windows no longer holds the pace. */
export async function capacity() {
  const rows = {};
  for (const system of [gridcade, colyseus]) {
    const crowd = await crowdOf(system, 400);
    rows[system.name] = { games: 0 };
    while (crowd.clients.length < 5000) {
      const { tickHz, p99LateMs } = await crowd.measure(3, 1000);
      if (tickHz < 59 || p99LateMs >= 17) break;
      rows[system.name] = { games: crowd.clients.length };
      const refused = await crowd.addGames(100).then(
        () => false,
        () => true,
      );
      if (refused) break;
    }
    await crowd.stop();
  }
  compare('The most games that hold 60 Hz with p99 lateness under 17 ms (target: at least 1.4)', rows);
}

export async function xonix() {
  const crowd = await crowdOf(gridcadeFor('xonix'), 500);
  compare('500 live games of Xonix, stage 5', {
    Gridcade: { ...(await crowd.measure()), ...(await crowd.memoryPerClient()) },
  });
  await crowd.stop();
}

/** For one more player beside 500 games: to the acknowledgement, and to the first frame that the input has acted on. */
export async function latency() {
  const crowd = await crowdOf(gridcade, 500);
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
