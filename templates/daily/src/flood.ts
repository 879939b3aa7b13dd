import { defineGame, z } from 'gridcade/game';

export const COLOURS = ['red', 'yellow', 'green', 'blue', 'purple'] as const;
export const SIZE = 10;

const Colour = z.enum(COLOURS);
export type Colour = z.infer<typeof Colour>;

const State = z.object({ cells: z.array(Colour).describe('Row by row, from the top left.'), moves: z.int() });
type State = z.infer<typeof State>;

function neighbours(index: number): number[] {
  const x = index % SIZE;
  const beside = [x > 0 ? index - 1 : -1, x < SIZE - 1 ? index + 1 : -1, index - SIZE, index + SIZE];
  return beside.filter((other) => other >= 0 && other < SIZE * SIZE);
}

/** The cells that are joined to the top left corner by its colour. */
export function flooded({ cells }: State): Set<number> {
  const found = new Set([0]);
  for (const index of found)
    for (const other of neighbours(index)) if (cells[other] === cells[0]) found.add(other);
  return found;
}

/** The colours that would make the flood grow. */
function touching(state: State): Colour[] {
  const edge = [...flooded(state)].flatMap(neighbours).map((index) => state.cells[index]);
  return COLOURS.filter((colour) => colour !== state.cells[0] && edge.includes(colour));
}

export default defineGame({
  kind: 'flood',
  title: 'Flood',
  description: 'Fill the board with one colour, in the fewest moves.',
  help: 'The flood starts at the top left. Choose a colour, and it takes in every cell of that colour that it touches.',
  // Everyone gets the same draws from `random` today, and one attempt.
  daily: true,
  scoreOrder: 'lowest',
  input: z.object({ colour: Colour }),
  view: State,

  start: ({ random }): State => ({
    cells: Array.from({ length: SIZE * SIZE }, () => COLOURS[random.pick(COLOURS.length)]),
    moves: 0,
  }),

  legal: (state) => touching(state).map((colour) => ({ colour })),
  label: ({ colour }) => `Flood with ${colour}`,

  apply(state, { colour }, { refuse }) {
    if (!touching(state).includes(colour)) return refuse('Choose a colour that touches the flood.');
    for (const index of flooded(state)) state.cells[index] = colour;
    state.moves++;
  },

  score: ({ moves }) => moves,
  outcome: ({ cells }) => (cells.every((colour) => colour === cells[0]) ? ['won'] : null),
});
