import { defineGame } from '../../game/definition/definition.js';
import { implement } from '../../game/engine/implementation.js';
import { TickEngine } from '../../game/engine/tick-engine.js';
import { Steering } from '../common/steering.js';
import { GameState } from './game-state.js';
import { XonixRules } from './rules.js';
import { TICKS_PER_SECOND, type XonixSetup } from './setup.js';
import { GivenSetup } from './setup-schemas.js';
import { XONIX_EVENTS } from './view.js';
import { XonixState } from './view-schema.js';

const definition = defineGame({
  kind: 'xonix',
  title: 'Xonix',
  description: 'Fence off the open ground, before a ball crosses your trail.',
  help: `The board: # land, . open ground, + your trail.
A move sets your heading, and you go one cell every 4 ticks until you turn, capture or reach the edge. "none" stops you, but only on land.
Leave the land to draw a trail, and return to land to close it. The trail then becomes land, with every region beside it that holds no ball. Reach targetPercent to clear the stage.
You lose a life if an enemy touches you or your trail, if you step on your trail, or if ticksLeft runs out.
An enemy moves by dx and dy once in each period of ticks. A ball bounces on open ground, a drifter bounces anywhere, and a chaser follows you. An eater is harmless, but turns land back to open ground.
Pass within one cell of a gift to collect it.`,
  setup: GivenSetup,
  input: Steering,
  view: XonixState,
  events: XONIX_EVENTS,
  milestones: ['area_captured', 'life_lost', 'stage_cleared'],
  ticksPerSecond: TICKS_PER_SECOND,
  inputMode: 'latest',
  secret: false,
  daily: true,
  start: ({ setup }) => GameState.start(setup as XonixSetup),
  tick: (game, inputs, { emit }) => game.step(inputs[0]?.direction, { push: emit }),
  outcome: ({ outcome }) => outcome && [outcome],
  score: ({ score }) => score,
  show: (game) => game.view(),
  board: (game) => game.board(),
});

export const xonix = implement(definition, { Rules: XonixRules, Engine: TickEngine });
