import { z } from 'zod';
import { STEERS } from '../../domain/model/direction.js';
import { TICK_CLOCKS } from '../../domain/model/game-record.js';
import { Count, enumOf } from '../api/fields.js';
import { CREATE_FIELDS, WRITE_FIELDS } from './game-types.js';

export const Steer = enumOf('Steer', STEERS, 'A direction, or none to let go.');

export const TickClock = enumOf(
  'TickClock',
  TICK_CLOCKS,
  'Realtime: the server runs 60 ticks a second. Stepped: time passes only on request.',
);

/** What creating a tick game of any kind takes. */
export const TICK_CREATE_FIELDS = {
  ...CREATE_FIELDS,
  clock: TickClock.default('realtime').describe('How time passes. A real-time game is created paused.'),
  autopilot: z.boolean().optional().describe('Whether the server’s bot plays it, until you make a move.'),
};

export const TickMoveInput = z
  .strictObject({
    direction: Steer.describe('Where to go.'),
    atTick: Count.optional().describe(
      'The tick to act on, if later than the next. Of several for one tick the last wins.',
    ),
    seq: Count.optional().describe(
      'Your own count of moves. A move below the game’s highest is ignored, so requests that overtake each other do no harm.',
    ),
    ...WRITE_FIELDS,
  })
  .meta({
    id: 'TickMoveInput',
    description: 'A move in a game in which time passes.',
    examples: [{ direction: 'left' }],
  });

const ScheduledMoveInput = z
  .strictObject({
    atTick: Count.describe(
      'The tick to act on, counted from the start of the game; the next, if it has passed.',
    ),
    direction: Steer.describe('Where to go.'),
  })
  .meta({ id: 'ScheduledMoveInput', description: 'A move for a given tick.' });

export const STEP_FIELDS = {
  ticks: z.int().min(1).describe('How many ticks to run, at most 36,000. Stops early at game over.'),
  direction: Steer.optional().describe('A move for the first of them.'),
  schedule: z
    .array(ScheduledMoveInput)
    .optional()
    .describe('Moves for later ticks. Those not reached stay pending.'),
};

export const StepsInput = z.strictObject({ ...STEP_FIELDS, ...WRITE_FIELDS }).meta({
  id: 'StepsInput',
  description: 'Time to let pass, and moves to make meanwhile.',
  examples: [{ ticks: 300, direction: 'left' }],
});
