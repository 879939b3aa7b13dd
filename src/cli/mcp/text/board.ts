import { type Fields, placeOf, type Point } from '../model.js';
import { quote } from './values.js';

/** The picture of a larger board would not leave room for the rest of a view. */
const MAX_PICTURE_CELLS = 1200;

type Board = readonly string[];

/** What one field of the state puts on the board. */
interface Marks {
  readonly legend: string;
  readonly pieces: readonly { readonly symbol: string; readonly place: Point }[];
}

/** Draws the board with its coordinates. The fields of `pieces` that have a place on it are marked there. */
export function boardLines(board: Board, pieces: Fields): string[] {
  const cells = board.join('');
  if (cells === '') return [];
  const drawn = picture(board, pieces);
  if (cells.length <= MAX_PICTURE_CELLS) return drawn;
  const listed = ranges(board);
  return listed.join().length < drawn.join().length ? listed : drawn;
}

function picture(board: Board, pieces: Fields): string[] {
  const rows = board.map((row) => row.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ').split(''));
  const marks = marksOf(board, pieces);
  // Of two pieces in one cell, the one that the state names first is seen.
  for (const { symbol, place } of marks.flatMap((it) => it.pieces).reverse())
    rows[place.y]?.splice(place.x, 1, symbol);

  const margin = String(board.length - 1).length;
  const columns = rows[0]?.map((_, x) => x) ?? [];
  const tens = columns.map((x) => (x < 10 ? ' ' : Math.floor(x / 10) % 10));
  const rulers = [...(columns.length > 10 ? [tens] : []), columns.map((x) => x % 10)];
  const legend = marks.length > 0 ? ` Marks: ${marks.map((it) => it.legend).join(', ')}.` : '';
  return [
    `Board (x across, y down).${legend}`,
    ...rulers.map((digits) => `${' '.repeat(margin)} ${digits.join('')}`),
    ...rows.flatMap((row, y) => {
      const cells = row.join('').trimEnd();
      return cells === '' ? [] : `${String(y).padStart(margin)} ${cells}`;
    }),
  ];
}

/** A single piece is marked with its initial, and those of a list with their indexes. No symbol gets two meanings. */
function marksOf(board: Board, state: Fields): Marks[] {
  const taken = new Set(board.join(''));
  const isOnBoard = ({ x, y }: Point): boolean => board[y]?.[x] !== undefined;
  const marks: Marks[] = [];
  for (const [name, value] of Object.entries(state)) {
    const isList = Array.isArray(value);
    const pieces = [value].flat().flatMap((piece, index) => {
      const place = placeOf(piece);
      const symbol = isList ? String(index) : name.charAt(0).toUpperCase();
      return place && isOnBoard(place) ? { symbol, place } : [];
    });
    if (pieces.length === 0 || pieces.some(({ symbol }) => symbol.length > 1 || taken.has(symbol))) continue;
    for (const { symbol } of pieces) taken.add(symbol);
    marks.push({ legend: `${pieces.map(({ symbol }) => symbol).join(' ')} = ${name}`, pieces });
  }
  return marks;
}

/** Lists each row's runs of cells, apart from the commonest cell. Equal rows share a line. */
function ranges(board: Board): string[] {
  const cells = board.join('');
  const counts = new Map<string, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const [usual] = [...counts].reduce((most, other) => (other[1] > most[1] ? other : most));
  const lines = runsOf(board).flatMap(({ value: row, range: ys }) => {
    const runs = runsOf(row.split('')).filter(({ value }) => value !== usual);
    const listed = runs.map(({ value, range }) => `${range}=${quote(value).slice(1, -1)}`);
    return runs.length > 0 ? `y ${ys}: ${listed.join(' ')}` : [];
  });
  const size = `${cells.length / board.length} across (x) by ${board.length} down (y)`;
  return [`Board, ${size}. Each row lists x=cell, and every other cell is ${quote(usual)}:`, ...lines];
}

function runsOf(values: readonly string[]): { value: string; range: string }[] {
  let first = 0;
  return values.flatMap((value, index) => {
    if (value === values[index + 1]) return [];
    const range = first === index ? `${index}` : `${first}-${index}`;
    first = index + 1;
    return { value, range };
  });
}
