import { invalidLevel } from './invalid-level.js';
import { MapBuilder } from './map-builder.js';
import { Sokoban } from './sokoban.js';

export interface Level {
  /** XSB rows of equal length, in the usual symbols and with no margin. */
  readonly board: string[];
  readonly title: string | null;
}

/** A longer line is prose. */
const MAX_TITLE_LENGTH = 200;

const ONLY_SYMBOLS = /^[-_\s#.$*@+bBpP]*$/;
const SHAPED_LIKE_A_ROW = /^[-_\s]*#(?:#|.*#[-_\s]*$)/;
const TITLE_KEY = /^title\s*:/i;
const ANY_KEY = /^(?:::|[a-z-]+\s*:)/i;

/** Reads one level of XSB text, with any title, comments and notes around it. Refuses one that cannot be played. */
export function readLevel(text: string): Level {
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const first = lines.findIndex(isRow);
  if (first < 0) throw invalidLevel('The text has no level: no line of it is a row of XSB, such as #@$.#');
  const end = lines.findLastIndex(isRow) + 1;
  const rows = lines.slice(first, end);

  const gap = rows.findIndex((row) => row === '' || isComment(row));
  if (gap >= 0) {
    throw invalidLevel(
      `The text has more than one board: line ${first + gap + 1} ends the first. Give one level.`,
    );
  }
  return {
    board: Sokoban.from(MapBuilder.build(withoutMargins(rows))).toBoard(),
    title: findTitle(lines.slice(0, first), lines.slice(end)),
  };
}

/** A row with a stray character or a missing wall is still a row, so that its fault is named and not skipped. */
function isRow(line: string): boolean {
  return ONLY_SYMBOLS.test(line) ? /[#$@*]/.test(line) : SHAPED_LIKE_A_ROW.test(line);
}

function isComment(line: string): boolean {
  return line.trimStart().startsWith(';');
}

/** Leading floor places a row, so only the indent that all rows share may go. */
function withoutMargins(rows: readonly string[]): string[] {
  const trimmed = rows.map((row) => row.replace(/[-_]/g, ' ').trimEnd());
  const indent = trimmed.reduce((least, row) => (row ? Math.min(least, row.search(/\S/)) : least), Infinity);
  return trimmed.map((row) => row.slice(indent));
}

/** A `Title:` note, or else the nearest text above the board, or else the nearest comment below it. */
function findTitle(above: readonly string[], below: readonly string[]): string | null {
  // Above a board, `Title:` may name a whole collection.
  const keyed = [...notes(below), ...notes(above)].find((note) => TITLE_KEY.test(note));
  const bare = [...notes(above).reverse(), ...notes(below.filter(isComment))].find(
    (note) => !ANY_KEY.test(note),
  );
  return [keyed?.replace(TITLE_KEY, '').trim(), bare].find(Boolean) ?? null;
}

function notes(lines: readonly string[]): string[] {
  return lines
    .filter((line) => line !== '' && line.length <= MAX_TITLE_LENGTH)
    .map((line) =>
      line
        .replace(/\p{Cc}/gu, ' ')
        .replace(/^[\s;]+/, '')
        .trim(),
    )
    .filter((note) => /[^-_=\s]/.test(note));
}
