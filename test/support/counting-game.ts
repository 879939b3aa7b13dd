/** The source of a game whose rules a test edits. Two seats add to a total in turns, and whoever reaches 20 wins. */
export const COUNTING = `import { defineGame, z } from 'gridcade/game';
import { FACTOR } from './rules/factor.js';

export default defineGame({
  kind: 'counting',
  title: 'Counting',
  seats: { min: 2, max: 2 },
  secret: true,
  input: z.object({ add: z.int().min(1).max(3) }),
  view: z.object({ total: z.int(), mine: z.string() }),
  start: () => ({ total: 0, turn: 0, secrets: ['apple', 'pear'] }),
  toMove: ({ turn }) => [turn],
  legal: () => [{ add: 1 }, { add: 2 }, { add: 3 }],
  apply(state, { add }, { seat, refuse }) {
    // EDIT
    state.total += add * FACTOR;
    state.turn = 1 - seat;
  },
  outcome: ({ total, turn }) => (total < 20 ? null : turn === 1 ? ['won', 'lost'] : ['lost', 'won']),
  show: ({ total, secrets }, seat) => ({ total, mine: seat === null ? 'nothing' : secrets[seat] }),
});
`;

/** The number of the line that `countingWith` replaces. */
export const EDITED_LINE = 15;

export const countingWith = (line: string) => COUNTING.replace('// EDIT', line);

export const COUNTING_FILES = {
  'package.json': '{ "type": "module" }',
  'counting.ts': COUNTING,
  'rules/factor.js': 'export const FACTOR = 1;',
};
