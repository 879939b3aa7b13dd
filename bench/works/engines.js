import { pacman } from '../../dist/src/domain/pacman/rules.js';
import { xonix } from '../../dist/src/domain/xonix/rules.js';
import { STANDARD_SETUP } from '../../dist/src/domain/xonix/stages.js';
import { median, round } from '../lib/figures.js';

const TICKS = 100_000;

/** The autopilot's game, recorded once and replayed, so that only the engine is timed and on real play. */
function measure(rules, setup) {
  const recording = rules.start(setup);
  const pilot = rules.autopilot(recording);
  const steers = [];
  while (steers.length < TICKS && !recording.outcome) {
    steers.push(pilot.steer());
    recording.step(steers.at(-1), []);
  }
  const timesMs = Array.from({ length: 9 }, () => {
    const game = rules.start(setup);
    const start = performance.now();
    for (const steer of steers) game.step(steer, []);
    return performance.now() - start;
  });
  const usPerTick = (median(timesMs) * 1000) / steers.length;
  return { millionTicksPerSecond: round(1 / usPerTick, 2), cpuUsPerGameSecond: round(60 * usPerTick) };
}

export function engines() {
  console.log('The engines alone (targets: a tenth of a live game’s CPU; 2 million ticks a second)');
  console.table({
    'Pac-Man': measure(pacman, { startLevel: 1, lives: 99, lastLevel: null }),
    Xonix: measure(xonix, { ...STANDARD_SETUP, seed: 1 }),
  });
}
