import { z } from 'zod';
import { defineGame } from '../../game/definition/definition.js';
import { implement } from '../../game/engine/implementation.js';
import { TickEngine } from '../../game/engine/tick-engine.js';
import { Steering } from '../common/steering.js';
import { GameState } from './game-state.js';
import { PacmanRules } from './rules.js';
import { PacmanSetup, STANDARD_SETUP } from './setup.js';
import { PACMAN_EVENTS } from './view.js';
import { PacmanState } from './view-schema.js';

const { startLevel, lives, lastLevel } = PacmanSetup.shape;

const definition = defineGame({
  kind: 'pacman',
  title: 'Pac-Man',
  description: 'Eat every dot in the maze, and keep away from the four ghosts.',
  help: `The board: # wall, . dot (10 points), o energizer (50), - the door of the ghosts' house, and a space is empty. Row 17 is a tunnel that joins the left and right edges.
A move holds the joystick until the next move. Pac-Man turns that way as soon as he can, and otherwise runs on until a wall stops him. He crosses a tile in about 8 ticks.
A ghost that is outside costs a life if it reaches his tile. After an energizer the ghosts are frightened for frightTicks, and he can eat them.
Fruit appears at tile (13,20). Its x and y are pixels, 8 to a tile.
Nothing moves outside the phase "play": for 258 ticks at the start, and for 340 after a lost life.
Without a lastLevel, the game goes on until the last life is lost.`,
  setup: z.object({
    startLevel: startLevel.default(STANDARD_SETUP.startLevel),
    lives: lives.default(STANDARD_SETUP.lives),
    lastLevel: lastLevel.optional(),
  }),
  input: Steering,
  view: PacmanState,
  events: PACMAN_EVENTS,
  milestones: ['life_lost', 'level_cleared'],
  ticksPerSecond: 60,
  inputMode: 'latest',
  secret: false,
  start: ({ setup }) => new GameState(setup as PacmanSetup),
  tick: (game, inputs, { emit }) => game.step(inputs[0]?.direction, { push: emit }),
  outcome: ({ outcome }) => outcome && [outcome],
  score: ({ score }) => score,
  show: (game) => game.view(),
  board: (game) => game.board(),
});

export const pacman = implement(definition, { Rules: PacmanRules, Engine: TickEngine });
