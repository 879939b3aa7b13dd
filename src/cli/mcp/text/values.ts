import { isRecord } from '../../../domain/common/is-record.js';
import { type Fields, placeOf, type Point } from '../model.js';

const MAX_FIELD_LENGTH = 1500;

/** Returns JSON on one line. JSON itself leaves some line breaks and invisible characters as they are. */
export function quote(value: unknown): string {
  return JSON.stringify(value).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export function pointText({ x, y }: Point): string {
  return `(${valueText(x)},${valueText(y)})`;
}

/** Returns any part of a state in few characters. Every string is quoted, since a player may have written it. */
export function valueText(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toFixed(3)));
  if (Array.isArray(value)) return `[${value.map(valueText).join(' ')}]`;
  if (!isRecord(value)) return quote(value);
  const parts = partsOf(value);
  return parts.length === 1 && placeOf(value) ? parts.join() : `{${parts.join(', ')}}`;
}

/** Returns the plain fields on one line, and then a line for each other field, or for each object in a list. */
export function stateLines(state: Fields): string[] {
  const plain: string[] = [];
  const lines: string[] = [];
  for (const [name, value] of Object.entries(state)) {
    if (typeof value !== 'object' || value === null) plain.push(`${name} ${cut(valueText(value))}`);
    else
      lines.push(
        `${name}:${cut(hasItemLines(value) ? value.map(itemLine).join('') : ` ${valueText(value)}`)}`,
      );
  }
  return plain.length > 0 ? [plain.join(', '), ...lines] : lines;
}

function hasItemLines(value: object): value is Fields[] {
  return Array.isArray(value) && value.every(isRecord) && value.some((item) => partsOf(item).length > 2);
}

function itemLine(item: Fields, index: number): string {
  return `\n ${index}: ${partsOf(item).join(', ')}`;
}

/** The place comes first. A flag is named if it is set, and a null is left out. */
function partsOf(object: Fields): string[] {
  const place = placeOf(object);
  const placeFields = place ? ['x', 'y', placeOf(object.tile) && 'tile'] : [];
  const parts = Object.entries(object)
    .filter(([name, value]) => value !== false && value !== null && !placeFields.includes(name))
    .map(([name, value]) => {
      const key = /^\w+$/.test(name) ? name : quote(name);
      return value === true ? key : `${key} ${valueText(value)}`;
    });
  return place ? [pointText(place), ...parts] : parts;
}

/** It is cut between two values, so that no quotation is left open. */
function cut(text: string): string {
  if (text.length <= MAX_FIELD_LENGTH) return text;
  let kept = '';
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"|[^"\s]+|\s/g)) {
    if (kept.length + token.length > MAX_FIELD_LENGTH) break;
    kept += token;
  }
  return `${kept}… (cut short)`;
}
