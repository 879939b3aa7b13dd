import type { turf } from 'gridcade/engine';
import type { Moment, Points } from '../cabinet.js';
import { type Point, VECTORS } from '../realtime/geometry.js';

export type Turf = typeof turf;
export type State = Moment<Turf>['state'];
export type Rider = State['riders'][number];

export const TICKS_PER_SECOND = 60;
const CELLS = 48 * 48;

export const isAlive = ({ returnsIn }: Rider): boolean => returnsIn === 0;

export const secondsOf = (ticks: number): number => Math.ceil(ticks / TICKS_PER_SECOND);

/** The share of the whole field. */
export const percentOf = (cells: number): number => (100 * cells) / CELLS;

export const shareOf = (cells: number): string => `${percentOf(cells).toFixed(1)}%`;

/** Returns a seat's rank, or the one that it would get if the game ended now. Those who have left come last. */
export function placeOf(
  { state: { riders }, seats }: Pick<Moment<Turf>, 'state' | 'seats'>,
  seat: number,
): number {
  const { rank, left } = seats[seat] ?? {};
  if (rank) return rank;
  const land = riders[seat]?.land ?? 0;
  return 1 + riders.filter((other, index) => !seats[index]?.left && (left || other.land > land)).length;
}

/** Returns a rider's position between its cell and the next. */
export function positionOf({ x, y, direction, progress }: Rider): Point {
  const heading = direction ? VECTORS[direction] : { x: 0, y: 0 };
  return { x: x + heading.x * progress, y: y + heading.y * progress };
}

/** Returns the positions of the living riders, by seat. */
export function pointsOf({ riders }: State): Points {
  return Object.fromEntries(
    riders.flatMap((rider, seat) => (isAlive(rider) ? [[seat, positionOf(rider)]] : [])),
  );
}

export function trailCellsOf({ trail }: Rider): Point[] {
  return trail.flatMap((to, index) => {
    const from = trail[index - 1];
    if (!from) return [to];
    const [dx, dy] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
    const length = Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
    return Array.from({ length }, (_, back) => ({ x: to.x - dx * back, y: to.y - dy * back }));
  });
}

/** Whether the viewer's rider has just come onto the trail that a seat had a moment `before`. */
export function hasCut({ state, mySeat }: Moment<Turf>, before: Moment<Turf>, seat: number): boolean {
  const mine = mySeat === null || mySeat === seat ? undefined : state.riders[mySeat];
  const victim = before.state.riders[seat];
  if (!mine || !victim || !isAlive(mine)) return false;
  return trailCellsOf(victim).some(({ x, y }) => x === mine.x && y === mine.y);
}
