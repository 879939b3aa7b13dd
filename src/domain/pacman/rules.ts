import type { TickRules } from '../model/rules.js';
import { Autopilot } from './autopilot/autopilot.js';
import { type GameSnapshot, GameState } from './game-state.js';
import { PacmanSetup } from './setup.js';
import type { PacmanView } from './view.js';

export const pacman: TickRules<PacmanSetup, PacmanView> = {
  kind: 'pacman',
  pace: 'tick',
  version: 1,
  snapshotFormat: 1,
  setup: PacmanSetup,
  start: (setup) => new GameState(setup),
  restore: (setup, snapshot) => GameState.restore(setup, snapshot as GameSnapshot),
  autopilot: (engine) => new Autopilot(engine as GameState),
};
