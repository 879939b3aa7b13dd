import type { Board } from '../../domain/game/definition/board.js';

export const CELL_PIXELS = 8;

/** A cell is drawn as a square of a colour, 0xRRGGBB, with a black margin of so many pixels. */
export type Look = readonly [colour: number, margin: number];
export type Palette = (symbol: string) => Look | undefined;

/** Returns the RGB pixels of a picture of `height` by `width` cells, row by row. */
export function paint(rows: Board, height: number, width: number, palette: Palette): Uint8Array {
  const pixels = Buffer.alloc(height * width * CELL_PIXELS ** 2 * 3);
  const offsetOf = (x: number, y: number): number => (y * width * CELL_PIXELS + x) * 3;
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      const [colour, margin] = palette(row.charAt(x)) ?? [0, CELL_PIXELS];
      for (let down = margin; down < CELL_PIXELS - margin; down++)
        for (let across = margin; across < CELL_PIXELS - margin; across++)
          pixels.writeUIntBE(colour, offsetOf(x * CELL_PIXELS + across, y * CELL_PIXELS + down), 3);
    }
  });
  return pixels;
}
