import { Autopilot } from '../../dist/src/domain/games/pacman/autopilot/autopilot.js';
import { GameState as Pacman } from '../../dist/src/domain/games/pacman/game-state.js';
import { XonixPilot } from '../../dist/src/domain/games/xonix/autopilot/pilot.js';
import { GameState as Xonix } from '../../dist/src/domain/games/xonix/game-state.js';
import { STANDARD_SETUP } from '../../dist/src/domain/games/xonix/stages.js';
import { median, round } from '../lib/figures.js';

const TICKS = 100_000;

/** The autopilot's game, recorded once and replayed, so that only the engine is timed and on real play. */
function measure(start, Pilot) {
  const recording = start();
  const pilot = new Pilot(recording);
  const steers = [];
  while (steers.length < TICKS && !recording.outcome) {
    steers.push(pilot.steer());
    recording.step(steers.at(-1), []);
  }
  const timesMs = Array.from({ length: 9 }, () => {
    const game = start();
    const startMs = performance.now();
    for (const steer of steers) game.step(steer, []);
    return performance.now() - startMs;
  });
  const usPerTick = (median(timesMs) * 1000) / steers.length;
  return { millionTicksPerSecond: round(1 / usPerTick, 2), cpuUsPerGameSecond: round(60 * usPerTick) };
}

export function engines() {
  console.log('The engines alone');
  console.table({
    'Pac-Man': measure(() => new Pacman({ startLevel: 1, lives: 99, lastLevel: null }), Autopilot),
    Xonix: measure(() => Xonix.start({ ...STANDARD_SETUP, seed: 1 }), XonixPilot),
  });
}
