import { checkLimit } from '../model/errors.js';
import { MAX_GROUP_DEPTH } from './limits.js';

/** What a run-length text is made of, and how its faults are told. */
export interface Notation {
  isSymbol(character: string): boolean;
  /** Throws if an expansion may not be this long. */
  checkLength(length: number): void;
  /** The error for a character that is no symbol, count or parenthesis. Indices count from 0. */
  unknown(character: string, index: number): Error;
  malformed(cause: string, index: number): Error;
}

interface Count {
  readonly index: number;
  readonly times: number;
}

interface OpenGroup {
  readonly index: number;
  readonly times: number;
  /** The expansion of the enclosing group, up to this one. */
  readonly before: string;
}

const WHITE_SPACE = /\s/;

/**
 * Expands counts and groups: `2(l3u)d` is `luuuluuud`. White space means nothing, even within a count, since
 * files wrap anywhere. Each run is sized before it is built, so no text allocates more than the notation allows.
 */
export function expandRuns(text: string, notation: Notation): string {
  const groups: OpenGroup[] = [];
  let count: Count | null = null;
  let expanded = '';
  let length = 0;

  const repeat = (run: string, times: number): string => {
    length += run.length * (times - 1);
    notation.checkLength(length);
    return run.repeat(times);
  };
  const takeCount = (): number => {
    if (count?.times === 0) throw notation.malformed('a count of zero', count.index);
    const times = count?.times ?? 1;
    count = null;
    return times;
  };
  const addDigit = (digit: number, index: number): void => {
    // Capped to stay finite: any count near the cap is over every limit.
    const times = Math.min((count?.times ?? 0) * 10 + digit, Number.MAX_SAFE_INTEGER);
    count = { index: count?.index ?? index, times };
  };
  const checkNoCount = (): void => {
    if (count) throw notation.malformed('a count with nothing to repeat', count.index);
  };

  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    if (notation.isSymbol(character)) {
      length++;
      expanded += repeat(character, takeCount());
    } else if (character >= '0' && character <= '9') {
      addDigit(Number(character), index);
    } else if (character === '(') {
      groups.push({ index, times: takeCount(), before: expanded });
      checkLimit(groups.length, MAX_GROUP_DEPTH, 'levels of nested run-length groups');
      expanded = '';
    } else if (character === ')') {
      checkNoCount();
      const group = groups.pop();
      if (!group) throw notation.malformed('a ")" that closes nothing', index);
      expanded = group.before + repeat(expanded, group.times);
    } else if (!WHITE_SPACE.test(character)) {
      throw notation.unknown(String.fromCodePoint(text.codePointAt(index) ?? 0), index);
    }
  }

  checkNoCount();
  const unclosed = groups.pop();
  if (unclosed) throw notation.malformed('a "(" that is never closed', unclosed.index);
  return expanded;
}
