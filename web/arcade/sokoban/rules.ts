import type { Direction, SokobanGame } from 'gridcade/client';
import type { Room } from './room.js';
import { beside, flood, isAmong, isSame, keyOf, type Square } from './squares.js';

/** How a level stands. Enough of the rules is here to show a step before the server has answered. */
export interface Standing {
  readonly player: Square;
  readonly boxes: readonly Square[];
  readonly moves: number;
  readonly pushes: number;
  readonly solved: boolean;
  /** Only the server can tell, so a step leaves it as it was. */
  readonly deadlocked: boolean;
}

export interface Push {
  readonly box: Square;
  readonly direction: Direction;
}

const DIRECTION_OF: Record<string, Direction> = { l: 'left', u: 'up', r: 'right' };

function directionOf(letter: string): Direction {
  return DIRECTION_OF[letter.toLowerCase()] ?? 'down';
}

export function hasPush(lurd: string): boolean {
  return lurd !== lurd.toLowerCase();
}

export function standingOf({ state, status }: Pick<SokobanGame, 'state' | 'status'>): Standing {
  const { player, boxes, moves, pushes, deadlocked } = state;
  return { player, boxes, moves, pushes, deadlocked, solved: status === 'won' };
}

/** The boxes of `standing` that are elsewhere in `other`. */
export function movedBoxes(standing: Standing, other: Standing): Square[] {
  const unmoved = new Set(other.boxes.map(keyOf));
  return standing.boxes.filter((box) => !unmoved.has(keyOf(box)));
}

export function isAlike(a: Standing, b: Standing): boolean {
  return a.moves === b.moves && isSame(a.player, b.player) && movedBoxes(a, b).length === 0;
}

/** Undefined if the step is blocked. */
export function step(room: Room, from: Standing, letter: string): Standing | undefined {
  const player = beside(from.player, directionOf(letter));
  if (from.solved || room.isWall(player)) return undefined;
  const walked = { ...from, player, moves: from.moves + 1 };
  if (!isAmong(player, from.boxes)) return walked;

  const behind = beside(player, directionOf(letter));
  if (room.isWall(behind) || isAmong(behind, from.boxes)) return undefined;
  const boxes = from.boxes.map((box) => (isSame(box, player) ? behind : box));
  return { ...walked, boxes, pushes: from.pushes + 1, solved: boxes.every((box) => room.isGoal(box)) };
}

/** Takes back a step, whose letter is a capital if it pushed. */
export function stepBack(from: Standing, letter: string): Standing {
  const direction = directionOf(letter);
  const walked = {
    ...from,
    player: beside(from.player, direction, -1),
    moves: from.moves - 1,
    solved: false,
  };
  if (!hasPush(letter)) return walked;
  const pushed = beside(from.player, direction);
  const boxes = from.boxes.map((box) => (isSame(box, pushed) ? from.player : box));
  return { ...walked, boxes, pushes: from.pushes - 1 };
}

/** The standing after each step, up to the first that is blocked. */
export function follow(room: Room, from: Standing, lurd: string): Standing[] {
  const route: Standing[] = [];
  for (const letter of lurd) {
    const next = step(room, route.at(-1) ?? from, letter);
    if (!next) break;
    route.push(next);
  }
  return route;
}

/** The LURD of a shortest walk that pushes nothing, if there is one. */
export function walkTo(room: Room, { player, boxes }: Standing, target: Square): string | undefined {
  const taken = new Set(boxes.map(keyOf));
  for (const [square, lurd] of flood(player, (it) => !room.isWall(it) && !taken.has(keyOf(it)))) {
    if (isSame(square, target)) return lurd;
  }
  return undefined;
}

export function firstPush(room: Room, from: Standing, lurd: string): Push | undefined {
  const index = lurd.search(/[LURD]/);
  const box = follow(room, from, lurd.slice(0, index + 1)).at(-1)?.player;
  return box && { box, direction: directionOf(lurd.charAt(index)) };
}
