import type { Board } from '../../domain/game/definition/board.js';

/** Returns a table from a character's code to its place in `symbols`, counted from `first`. */
export function codesOf(symbols: string, first = 0): Uint8Array {
  const codes = new Uint8Array(128);
  for (let index = 0; index < symbols.length; index++) codes[symbols.charCodeAt(index)] = first + index;
  return codes;
}

/** A board as codes, in the top left of a grid of zeros. */
export class BoardGrid {
  readonly cells: Uint8Array;
  private board: Board = [];

  constructor(
    private readonly codes: Uint8Array,
    height: number,
    readonly width: number,
  ) {
    this.cells = new Uint8Array(height * width);
  }

  /** Writes only the rows that changed. Writing them all would take longer than the step that changed them. */
  update(board: Board): void {
    const { cells, codes, width, board: before } = this;
    if (board === before) return;
    cells.fill(0, board.length * width);
    board.forEach((row, y) => {
      if (row === before[y]) return;
      for (let x = 0; x < width; x++)
        cells[y * width + x] = x < row.length ? (codes[row.charCodeAt(x)] ?? 0) : 0;
    });
    this.board = board;
  }
}
