import { z } from 'zod';
import { defineGame } from '../../game/definition/definition.js';
import { implement } from '../../game/engine/implementation.js';
import { SokobanEngine } from './engine.js';
import { RULES_VERSION } from './leaderboards.js';
import { SokobanRules } from './rules.js';
import { hasOneForm, MOVE_FIELDS, ONE_FORM, SETUP_FIELDS, SokobanState } from './schemas.js';
import type { SokobanSetup } from './setup.js';
import { UndoEngine } from './undo-engine.js';
import { SOKOBAN_EVENTS } from './view.js';

const definition = defineGame({
  kind: 'sokoban',
  title: 'Sokoban',
  description: 'Push every box onto a goal. Boxes cannot be pulled.',
  help: `Push a box by stepping into it, if the square behind it is free. You win when every box is on a goal.
The board: # wall, @ you, $ box, . goal, * box on a goal, + you on a goal, and a space is floor.
Once the position is deadlocked, no further move can solve it.
The collection "starter" begins with easy levels. The default level is hard.`,
  version: RULES_VERSION,
  setup: z.object(SETUP_FIELDS),
  input: z.object(MOVE_FIELDS).refine(hasOneForm, ONE_FORM),
  view: SokobanState,
  events: SOKOBAN_EVENTS,
  daily: true,
  start: ({ setup }) => new SokobanEngine((setup as SokobanSetup).board),
  outcome: ({ outcome }) => outcome && [outcome],
  show: (game) => game.view(),
  board: (game) => game.board(),
  legal: (game) => game.legalMoves().map((direction) => ({ direction })),
});

export const sokoban = implement(definition, { Rules: SokobanRules, Engine: UndoEngine });
