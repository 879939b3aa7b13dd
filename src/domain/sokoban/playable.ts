import type { Board } from '../model/board.js';
import type { Position } from '../model/position.js';
import { invalidLevel, placeOf, unknownCharacter } from './invalid-level.js';
import type { SokobanMap } from './map.js';
import { SYMBOLS } from './square.js';

const PLACES_NAMED = 3;

/** A board as one string in reading order. A file may have 32 million squares, too many for an object each. */
interface Grid {
  readonly squares: string;
  readonly width: number;
}

/** Refuses a rectangle of XSB that is not fit to play, which is not to say solvable. */
export function checkPlayable(board: Board): void {
  findPieces({ squares: board.join(''), width: board[0]?.length ?? 0 });
}

/** The pieces of a map that is fit to play. Any other map is refused. */
export function playablePieces(map: SokobanMap): { player: Position; boxes: Position[] } {
  const squares = map.squares.map(({ state }) => SYMBOLS[state]).join('');
  const { player, boxes } = findPieces({ squares, width: map.size.width });
  return { player: map.positionOf(player), boxes: boxes.map((box) => map.positionOf(box)) };
}

function findPieces(grid: Grid): { player: number; boxes: number[] } {
  const stray = /[^ #.$*@+]/u.exec(grid.squares);
  if (stray) throw unknownCharacter(stray[0], place(grid, stray.index));
  const player = onlyPlayer(grid);
  checkClosed(grid, player);
  const boxes = where(grid, SYMBOLS.box, SYMBOLS.box_stored);
  checkBoxesMatchGoals(
    grid,
    boxes,
    where(grid, SYMBOLS.storage, SYMBOLS.box_stored, SYMBOLS.player_on_storage),
  );
  return { player, boxes };
}

function onlyPlayer(grid: Grid): number {
  const players = where(grid, SYMBOLS.player, SYMBOLS.player_on_storage);
  const [player] = players;
  if (player === undefined) {
    throw invalidLevel('The level has no player: mark one square with @, or with + on a goal.');
  }
  if (players.length > 1) {
    throw invalidLevel(`The level has ${list(grid, players, 'player', 'players')}, and needs exactly one.`);
  }
  return player;
}

function checkClosed(grid: Grid, player: number): void {
  const { squares, width } = grid;
  const steps = [-width, -1, width, 1];
  const seen = new Uint8Array(squares.length);
  // Also the queue: the loop goes on to the squares that it appends.
  const reached = [player];
  for (const cell of reached) {
    const x = cell % width;
    if (x === 0 || x === width - 1 || cell < width || cell >= squares.length - width) {
      throw invalidLevel(`The level is not closed: the player can reach its edge at ${place(grid, cell)}.`);
    }
    for (const step of steps) {
      const next = cell + step;
      if (seen[next] || squares[next] === SYMBOLS.wall) continue;
      seen[next] = 1;
      reached.push(next);
    }
  }
}

function checkBoxesMatchGoals(grid: Grid, boxes: readonly number[], goals: readonly number[]): void {
  if (boxes.length !== goals.length) {
    const found = `${list(grid, boxes, 'box', 'boxes')} but ${list(grid, goals, 'goal', 'goals')}`;
    throw invalidLevel(`The level has ${found}, and needs as many boxes as goals.`);
  }
  if (boxes.length === 0) {
    throw invalidLevel('The level has no boxes: mark at least one with $, and its goal with a dot.');
  }
}

/** The cells that hold one of `symbols`, in reading order. */
function where({ squares }: Grid, ...symbols: string[]): number[] {
  const cells: number[] = [];
  for (const symbol of symbols) {
    for (let cell = squares.indexOf(symbol); cell >= 0; cell = squares.indexOf(symbol, cell + 1))
      cells.push(cell);
  }
  return cells.sort((a, b) => a - b);
}

function place({ width }: Grid, cell: number): string {
  return placeOf({ x: cell % width, y: Math.floor(cell / width) });
}

/** As in "2 boxes (row 2, column 3; row 2, column 4)". */
function list(grid: Grid, cells: readonly number[], one: string, many: string): string {
  if (cells.length === 0) return `no ${many}`;
  const places = cells.slice(0, PLACES_NAMED).map((cell) => place(grid, cell));
  if (cells.length > PLACES_NAMED) places.push('…');
  return `${cells.length} ${cells.length === 1 ? one : many} (${places.join('; ')})`;
}
