import type { Draw, Moment } from 'gridcade/client';
import { h, setText, styles } from './kit/dom.js';
import type word from './word-of-the-day.js';
import css from './word.css';

export const buttons = false;

type Guesses = Moment<typeof word>['state']['guesses'];

const LENGTH = 5;
const KEY_ROWS = [[...'qwertyuiop'], [...'asdfghjkl'], ['Enter', ...'zxcvbnm', 'Backspace']];
/** From the best mark to the worst. */
const MEANINGS = { right: 'right place', elsewhere: 'wrong place', absent: 'not in the word' };

const nameOf = (letter: string, mark?: keyof typeof MEANINGS) =>
  mark ? `${letter}, ${MEANINGS[mark]}` : letter;

function bestMarkOf(letter: string, guesses: Guesses) {
  const given = guesses.flatMap(({ guess, marks }) => marks.filter((_, place) => guess[place] === letter));
  return (['right', 'elsewhere', 'absent'] as const).find((mark) => given.includes(mark));
}

const draw: Draw<typeof word> = (element, { move, keys }) => {
  let guesses: Guesses = [];
  let draft = '';
  /** Once a guess has been sent, the draft also takes the letters of the next. */
  let room = LENGTH;
  let mayType = false;

  const rows = Array.from({ length: 6 }, () =>
    Array.from({ length: LENGTH }, () => h('span', { role: 'img' })),
  );
  const grid = h('div', { className: 'grid' }, ...rows.map((tiles) => h('div', {}, ...tiles)));
  const legend = Object.entries(MEANINGS).flatMap(([mark, meaning]) => [
    h('i', { className: mark }),
    meaning,
  ]);
  const announcement = h('p', { role: 'status', className: 'unseen' });
  const keyRows = KEY_ROWS.map((row) =>
    row.map((key) => h('button', { value: key, onclick: () => type(key) }, key === 'Backspace' ? '←' : key)),
  );
  const keyboard = h('div', { className: 'keyboard' }, ...keyRows.map((row) => h('div', {}, ...row)));
  // A clicked key would take the focus, and the real Enter would then press it again.
  keyboard.onmousedown = (event) => event.preventDefault();
  const parts = [grid, h('p', { className: 'legend' }, ...legend), keyboard, announcement];
  element.append(styles(css), h('div', { className: 'game' }, ...parts));
  keys((_, typed) => typed && type(typed));

  function type(key: string): void {
    if (!mayType) return;
    if (key === 'Backspace') draft = draft.slice(0, -1);
    else if (/^[a-z]$/i.test(key)) draft = (draft + key.toLowerCase()).slice(0, room);
    else if (key !== 'Enter') return;
    else if (draft.length >= LENGTH) {
      move({ guess: draft.slice(0, LENGTH) });
      room = 2 * LENGTH;
    }
    if (draft.length < LENGTH) room = LENGTH;
    paintTiles(key === 'Enter' && draft.length < LENGTH);
  }

  function paintTiles(isTooShort = false): void {
    rows.forEach((tiles, row) => {
      const isDraft = mayType && row === guesses.length;
      const { guess, marks } = guesses[row] ?? { guess: isDraft ? draft : '', marks: [] };
      tiles.forEach((tile, place) => {
        const letter = guess[place] ?? '';
        tile.textContent = letter;
        tile.className =
          marks[place] ?? (letter ? 'typed' : isDraft ? (isTooShort ? 'missing' : 'open') : '');
        tile.ariaLabel = nameOf(letter, marks[place]);
        tile.ariaHidden = String(!letter);
      });
    });
    const last = rows[guesses.length - 1]?.map((tile) => tile.ariaLabel).join('. ') ?? '';
    setText(announcement, isTooShort ? 'A guess has five letters.' : last);
  }

  return {
    show({ state, canPlay, status, jump }) {
      // The draft stays until the server has taken it, so a guess that fails can be sent again.
      if (state.guesses.length !== guesses.length) {
        draft = draft.slice(LENGTH);
        room = LENGTH;
        [...grid.children].forEach((row, index) =>
          row.classList.toggle('fresh', !jump && index === state.guesses.length - 1),
        );
      }
      guesses = state.guesses;
      mayType = canPlay && status === 'playing';
      paintTiles();
      for (const key of keyRows.flat()) {
        const mark = bestMarkOf(key.value, guesses);
        Object.assign(key, { className: mark ?? '', ariaLabel: nameOf(key.value, mark), disabled: !mayType });
      }
    },
  };
};

export default draw;
