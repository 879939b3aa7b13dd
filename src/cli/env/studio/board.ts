import type { Board } from '../../../domain/game/definition/board.js';
import { OperatorError } from '../../../infra/operator-error.js';
import type { Look } from '../paint.js';

/** They take the codes of the control characters, from 1. */
export const MAX_SYMBOLS = 31;

const COLOURS = [
  0xe6194b, 0x3cb44b, 0xffe119, 0x4363d8, 0xf58231, 0x911eb4, 0x42d4f4, 0xf032e6, 0xbfef45, 0xfabed4,
  0x469990,
];

/** Writes the code of each character into the top left of a grid. `symbols` are those that do not fit a byte. */
export function writeCharacters(
  board: Board,
  symbols: string,
  grid: Uint8Array,
  [height, width]: readonly [number, number],
): void {
  const columns = board[0]?.length ?? 0;
  if (board.length > height || columns > width)
    throw new OperatorError(
      `The board has grown to ${board.length} rows and ${columns} columns. Give a size that holds it.`,
    );
  board.forEach((row, y) => {
    for (let x = 0; x < columns; x++) {
      const code = row.charCodeAt(x) < 256 ? row.charCodeAt(x) : 1 + symbols.indexOf(row.charAt(x));
      if (code === 0)
        throw new OperatorError(
          `The board's row ${row} has a character that does not fit a byte. List it in symbols.`,
        );
      grid[y * width + x] = code;
    }
  });
}

/** Spaces and dots usually stand for empty cells. */
export function lookOf(symbol: string): Look | undefined {
  if (symbol === ' ') return undefined;
  return symbol === '.' ? [0x505050, 3] : [COLOURS[symbol.charCodeAt(0) % COLOURS.length] ?? 0, 1];
}
