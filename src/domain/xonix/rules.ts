import type { TickRules } from '../model/rules.js';
import { XonixPilot } from './autopilot/pilot.js';
import { type GameSnapshot, GameState } from './game-state.js';
import { XonixSetup } from './setup.js';
import type { XonixView } from './view.js';

export const xonix: TickRules<XonixSetup, XonixView> = {
  kind: 'xonix',
  pace: 'tick',
  version: 1,
  snapshotFormat: 1,
  setup: XonixSetup,
  shownSetup: (setup, sealed) => (sealed ? { ...setup, seed: null } : setup),
  start: (setup) => GameState.start(setup),
  restore: ({ stages }, snapshot) => new GameState(stages, snapshot as GameSnapshot),
  autopilot: (engine) => new XonixPilot(engine as GameState),
};
