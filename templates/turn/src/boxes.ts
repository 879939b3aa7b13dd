import { defineGame, z } from 'gridcade/game';

const Cell = z.object({ x: z.int().min(0), y: z.int().min(0) });
type Cell = z.infer<typeof Cell>;

const State = z.object({
  /** Dots, lines and boxes alternate, as on squared paper. A cell holds the seat that took it. */
  grid: z.array(z.array(z.int().nullable())),
  turn: z.int(),
  points: z.array(z.int()),
});
type State = z.infer<typeof State>;

export const isLine = ({ x, y }: Cell) => x % 2 !== y % 2;
export const isBox = ({ x, y }: Cell) => x % 2 === 1 && y % 2 === 1;

const isFree = ({ grid }: State, { x, y }: Cell) => grid[y]?.[x] === null;
const neighbours = ({ x, y }: Cell) => [
  { x: x - 1, y },
  { x: x + 1, y },
  { x, y: y - 1 },
  { x, y: y + 1 },
];

export default defineGame({
  kind: 'boxes',
  title: 'Boxes',
  description: 'Join the dots, and close the most boxes.',
  help: 'Draw a line between two dots. If it closes a box, the box is yours and you move again.',
  seats: { min: 2, max: 4 },
  // Nothing is hidden, so the bot may look at the whole state.
  secret: false,
  setup: z.object({ size: z.int().min(2).max(5).default(3) }),
  input: Cell,
  view: State,
  events: ['closed'],
  botSeconds: 0.5,

  start({ setup, seats }): State {
    const length = 2 * setup.size + 1;
    return {
      grid: Array.from({ length }, () => Array(length).fill(null)),
      turn: 0,
      points: Array(seats).fill(0),
    };
  },

  toMove: ({ turn }) => [turn],

  // Listing the moves is enough to give the game a bot.
  legal: ({ grid }) =>
    grid.flatMap((row, y) => row.flatMap((owner, x) => (owner === null && isLine({ x, y }) ? { x, y } : []))),
  label: ({ x, y }) => `Line in column ${x + 1}, row ${y + 1}`,

  apply(state, line, { seat, emit, refuse }) {
    if (!isLine(line) || !isFree(state, line)) return refuse('Choose a free line between two dots.');
    state.grid[line.y][line.x] = seat;

    const closed = neighbours(line).filter(
      (cell) => isBox(cell) && isFree(state, cell) && !neighbours(cell).some((side) => isFree(state, side)),
    );
    for (const { x, y } of closed) {
      state.grid[y][x] = seat;
      state.points[seat]++;
      emit({ type: 'closed', seat, x, y, text: `{${seat}} closes a box` });
    }
    if (closed.length === 0) state.turn = (seat + 1) % state.points.length;
  },

  score: ({ points }, seat) => points[seat],

  outcome({ grid, points }) {
    if (grid.some((row, y) => row.some((owner, x) => owner === null && isBox({ x, y })))) return null;
    const best = Math.max(...points);
    const isTied = points.indexOf(best) !== points.lastIndexOf(best);
    return points.map((own) => (own < best ? 'lost' : isTied ? 'drawn' : 'won'));
  },
});
