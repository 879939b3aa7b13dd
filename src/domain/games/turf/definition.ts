import { defineGame, type Outcome, z } from '../../../sdk/game/index.js';
import { basesFor } from './bases.js';
import { bot } from './bot.js';
import { EVENTS, startAt, tick } from './rules.js';
import { type State, TICKS_PER_SECOND } from './state.js';
import { Direction, show, View } from './view.js';

export const turf = defineGame({
  kind: 'turf',
  title: 'Turf',
  description: 'Ride out, fence off land, and get home before anyone crosses your trail.',
  help: `The board is the land: . is free, and a digit is the seat that holds the cell. Riders are listed by seat, each with the corners of its trail.
A move turns your rider at its next cell. It goes one cell every 5 ticks, straight on until you turn it or it reaches the edge.
Outside your land you draw a trail. Return to your land to capture the trail and all that it fences off. The edge is no fence.
You die if any rider, you included, runs onto your trail, or if you have no land left. You return to your base 2 seconds later.
Whoever holds the most cells when ticksLeft runs out wins.`,
  seats: { min: 2, max: 8 },
  ticksPerSecond: TICKS_PER_SECOND,
  inputMode: 'latest',
  secret: false,
  setup: z
    .object({ seconds: z.int().min(1).max(600).default(120).describe('How long the game lasts.') })
    .meta({ id: 'Setup', description: 'What a game of Turf starts from.' }),
  input: z
    .object({ direction: Direction.describe('The way to turn in the next cell.') })
    .meta({ id: 'Move', description: 'A key press.' }),
  view: View,
  events: EVENTS,
  milestones: ['captured', 'died'],

  // A square has no 3, 5, 6 or 7 equivalent places, so the bases are dealt at random.
  start: ({ setup, seats, random }): State => startAt(random.shuffle(basesFor(seats)), setup.seconds),
  tick: (state, inputs, { emit }) => tick(state, inputs, emit),
  outcome,
  score: ({ riders }, seat) => riders[seat]?.held ?? 0,
  show,
  board: ({ land }) => land,
  bot,
});

function outcome({ tick, lastTick, riders }: State): Outcome[] | null {
  if (tick < lastTick) return null;
  const most = Math.max(...riders.map(({ held }) => held));
  const best = riders.filter(({ held }) => held === most).length === 1 ? 'won' : 'drawn';
  return riders.map(({ held }) => (held === most ? best : 'lost'));
}
