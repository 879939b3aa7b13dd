import { writeSync } from 'node:fs';
import { defineGame, z } from 'gridcade/game';

const DEEDS = {
  print() {
    console.log('logged');
    process.stdout.write('written');
  },
  throw() {
    throw new Error('Out of cheese');
  },
  hang() {
    writeSync(2, 'hanging\n');
    for (;;);
  },
  exit: () => process.exit(7),
  scribble: () => writeSync(1, 'Not a reply at all'),
};

const unruly = defineGame({
  kind: 'unruly',
  title: 'Unruly',
  input: z.object({ deed: z.enum(Object.keys(DEEDS)) }),
  view: z.object({}),
  start: () => ({}),
  apply: (_, { deed }) => void DEEDS[deed](),
  outcome: () => null,
});

const unrulyTicks = defineGame({
  ...unruly,
  kind: 'unruly-ticks',
  ticksPerSecond: 10,
  apply: undefined,
  tick: (_, [input]) => void (input && DEEDS[input.deed]()),
});

/** Its board and its list grow with every move. */
const growing = defineGame({
  kind: 'growing',
  title: 'Growing',
  input: z.object({ big: z.boolean(), by: z.int().min(1).max(2).optional() }),
  view: z.object({ items: z.array(z.enum(['small', 'big'])), last: z.int().nullable() }),
  start: () => ({ items: [], last: null }),
  apply(state, { big, by = null }) {
    state.items.push(big ? 'big' : 'small');
    state.last = by;
  },
  board: ({ items }) => [`>${items.map((item) => (item === 'big' ? '█' : 'o')).join('')}`],
  outcome: () => null,
});

/** Everyone may press again and again, until the timer ends the game. */
const buzzer = defineGame({
  kind: 'buzzer',
  title: 'Buzzer',
  seats: { min: 2, max: 2 },
  input: z.object({}),
  view: z.object({ presses: z.array(z.int()).max(2) }),
  start: () => ({ presses: [0, 0], isOver: false }),
  apply: ({ presses }, _, { seat }) => void presses[seat]++,
  legal: () => [{}],
  timer: () => ({ id: 'end', seconds: 5 }),
  onTimer: (state) => void (state.isOver = true),
  outcome: ({ isOver }) => (isOver ? ['drawn', 'drawn'] : null),
});

export default [unruly, unrulyTicks, growing, buzzer];
