import { checkLimit } from '../model/errors.js';
import { Position } from '../model/position.js';
import { placeOf, unknownCharacter } from './invalid-level.js';
import { MAX_LEVEL_SIDE } from './limits.js';
import { SokobanMap } from './map.js';
import { Square, type State, STATES, SYMBOLS } from './square.js';

const STATE_OF = new Map<string, State>([
  ...STATES.map((state) => [SYMBOLS[state], state] as const),
  // The spellings that survive mail and web pages.
  ['-', 'empty'],
  ['_', 'empty'],
  ['b', 'box'],
  ['B', 'box_stored'],
  ['p', 'player'],
  ['P', 'player_on_storage'],
]);

/** XSB as one text with a line per row, or as the rows themselves. */
export type Drawing = string | readonly string[];

/** The state of each drawn square, row by row. Rows stay as long as they were drawn. */
export function toTiles(drawing: Drawing): State[][] {
  const rows = typeof drawing === 'string' ? drawing.split('\n') : drawing;
  checkLimit(rows.length, MAX_LEVEL_SIDE, 'rows in a level');
  return rows.map((row, y) => {
    checkLimit(row.length, MAX_LEVEL_SIDE, 'columns in a level');
    return Array.from(row, (symbol, x) => {
      const state = STATE_OF.get(symbol);
      if (state) return state;
      throw unknownCharacter(symbol, placeOf({ x, y }));
    });
  });
}

export class MapBuilder {
  /** Short rows are filled with floor, so that they never act as walls. */
  static build(drawing: Drawing): SokobanMap {
    const tiles = toTiles(drawing);
    const width = Math.max(0, ...tiles.map((row) => row.length));
    const squares = tiles.flatMap((row, y) => row.map((state, x) => new Square(new Position(x, y), state)));
    return new SokobanMap({ width, height: tiles.length }, squares);
  }
}
