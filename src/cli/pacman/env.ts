import { check } from '../../domain/common/field-errors.js';
import { applyChanges, type CellChange } from '../../domain/game/definition/board.js';
import type { Point } from '../../domain/games/common/position.js';
import { pacman } from '../../domain/games/pacman/definition.js';
import { FULL_BOARD, tileUnder, visibleColumn } from '../../domain/games/pacman/maze.js';
import { FRUIT_KINDS, type GhostView, type Mode, PHASES } from '../../domain/games/pacman/view.js';
import { CLOCKWISE, type OpenEnvironment } from '../env/environment.js';
import { codesOf } from '../env/grid.js';
import type { Look } from '../env/paint.js';
import { JOYSTICK, type Screen, steeringEnvironment, SteeringOptions } from '../env/steering.js';

const [HEIGHT, WIDTH] = [FULL_BOARD.length, FULL_BOARD[0]?.length ?? 0];
const AREA = HEIGHT * WIDTH;

// The planes of an observation, which docs/python.md describes. The maze is the first.
const [PACMAN, FIRST_GHOST, STATUS, PLANES] = [1, 2, 6, 7];
const MAZE = ' #-.o';
const GHOST_MODES = ['scatter', 'chase', 'frightened', 'flashing', 'eyes'] as const;
/** The pixels from here on fit a byte. */
const FIRST_PIXEL = { x: -16, y: 24 };

const LOOKS: Readonly<Record<string, Look>> = {
  '#': [0x2121de, 0],
  '-': [0xffb8de, 2],
  '.': [0xffb897, 3],
  o: [0xffb897, 2],
  '%': [0x00de00, 1],
  '@': [0xffff00, 0],
  B: [0xff0000, 0],
  P: [0xffb8ff, 0],
  I: [0x00ffff, 0],
  C: [0xffb851, 0],
  f: [0x6080ff, 1],
  F: [0xffffff, 1],
  '"': [0xffffff, 3],
};

const SCREEN: Screen<typeof pacman> = {
  shape: [PLANES, HEIGHT, WIDTH],
  codes: codesOf(MAZE),
  figures: ['score', 'lives', 'level'],
  palette: (symbol) => LOOKS[symbol],

  observe({ state }, { grid, mask }) {
    const { pacman, ghosts, fruit, legalMoves } = state;
    if (fruit) grid[cellOf(0, tileUnder(fruit.x, fruit.y))] = MAZE.length + FRUIT_KINDS.indexOf(fruit.kind);
    grid[cellOf(PACMAN, pacman.tile)] = 1 + CLOCKWISE.indexOf(pacman.direction);
    ghosts.forEach((ghost, index) => {
      const mode = GHOST_MODES.indexOf(modeOf(ghost, state.mode));
      grid[cellOf(FIRST_GHOST + index, ghost.tile)] = 1 + CLOCKWISE.indexOf(ghost.direction) + 4 * mode;
    });

    const held = JOYSTICK.indexOf(pacman.heldDirection);
    const status = [state.lives, Math.min(state.level, 255), PHASES.indexOf(state.phase), held];
    for (const { x, y } of [pacman, ...ghosts]) status.push(x - FIRST_PIXEL.x, y - FIRST_PIXEL.y);
    grid.set(status, STATUS * AREA);
    JOYSTICK.forEach((way, action) => (mask[action] = Number(way === 'none' || legalMoves.includes(way))));
  },

  draw: ({ board, state: { pacman, ghosts, fruit, mode } }) =>
    applyChanges(board, [
      ...(fruit ? [mark(tileUnder(fruit.x, fruit.y), '%')] : []),
      ...ghosts.map((ghost) => mark(ghost.tile, symbolOf(ghost, mode))),
      mark(pacman.tile, '@'),
    ]),
};

export const open: OpenEnvironment = (options) =>
  steeringEnvironment(pacman, check(SteeringOptions, options), SCREEN);

function modeOf({ state, frightened, flashing }: GhostView, mode: Mode): (typeof GHOST_MODES)[number] {
  if (state === 'eyes' || state === 'entering') return 'eyes';
  if (frightened) return flashing ? 'flashing' : 'frightened';
  return mode;
}

function symbolOf(ghost: GhostView, mode: Mode): string {
  const initial = ghost.name.charAt(0).toUpperCase();
  return { scatter: initial, chase: initial, frightened: 'f', flashing: 'F', eyes: '"' }[modeOf(ghost, mode)];
}

function cellOf(plane: number, { x, y }: Point): number {
  return plane * AREA + y * WIDTH + visibleColumn(x);
}

function mark({ x, y }: Point, cell: string): CellChange {
  return { x: visibleColumn(x), y, cell };
}
