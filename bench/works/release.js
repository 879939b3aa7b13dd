import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Crowd } from '../lib/crowd.js';
import { compare, inTurns } from '../lib/figures.js';
import { compareMoves } from '../lib/moves.js';
import { forkServer } from '../lib/process.js';
import { gridcade } from '../lib/system.js';

const GAMES = 500;
const WARM_UP_MS = 6000;
const ROUNDS = 7;

/** Only one runs at a time, and the other is frozen meanwhile: side by side, one would pay for waking the clients. */
async function whileRunning(crowd, inputsASecond, work) {
  void crowd.server.kill('SIGCONT');
  if (inputsASecond) crowd.steer(inputsASecond);
  const result = await work();
  crowd.stopSteering?.();
  await sleep(100);
  void crowd.server.kill('SIGSTOP');
  return result;
}

async function compareLive(title, released, inputsASecond) {
  const sides = [];
  for (const [name, system] of Object.entries({ now: gridcade, released })) {
    const crowd = await Crowd.on(system);
    await crowd.addGames(GAMES);
    await whileRunning(crowd, inputsASecond, () => sleep(WARM_UP_MS));
    sides.push({ name, crowd });
  }
  const rows = await inTurns(sides, ROUNDS, ({ crowd }) =>
    whileRunning(crowd, inputsASecond, () => sleep(200).then(() => crowd.measure(1, 1500))),
  );
  compare(title, rows);
  for (const { crowd } of sides) {
    void crowd.server.kill('SIGCONT');
    await crowd.stop();
  }
}

/** `RELEASE` is the folder of another checkout, built. */
export async function release() {
  if (!process.env.RELEASE)
    return console.log('Set RELEASE to the folder of a built checkout, to compare with it.');
  const released = {
    ...gridcade,
    start: () => forkServer(resolve(process.env.RELEASE, 'bench/lib/gridcade-server.js')),
  };
  await compareLive(`${GAMES} live games`, released, 0);
  await compareLive('The same with 2 inputs a second', released, 2);
  await compareMoves(
    'Sokoban moves',
    {
      now: [gridcade, 'sokoban'],
      released: [released, 'sokoban'],
    },
    { count: 400 },
  );
}
