import type { Draw } from 'gridcade/client';
import css from './connect-four.css';
import type connectFour from './connect-four.js';
import { h, setText, styles } from './kit/dom.js';

export const buttons = false;

const COLOURS: Record<string, string | undefined> = { X: 'red', O: 'yellow' };
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

function isInFour(board: readonly string[], x: number, y: number): boolean {
  const matches = (dx: number, dy: number) => board[y + dy]?.[x + dx] === board[y][x];
  return DIRECTIONS.some(([dx, dy]) =>
    [-3, -2, -1, 0].some((from) =>
      [0, 1, 2, 3].every((step) => matches((from + step) * dx, (from + step) * dy)),
    ),
  );
}

const draw: Draw<typeof connectFour> = (element, { move }) => {
  const captions = ['red', 'yellow'].map((colour) => {
    const words = h('span', { className: 'clipped' });
    return { colour, words, caption: h('p', {}, h('i', { className: colour }), words) };
  });
  const columns = Array.from({ length: 7 }, (_, column) => {
    const holes = Array.from({ length: 6 }, () => h('i'));
    holes.forEach((hole, y) => hole.style.setProperty('--row', String(y)));
    return {
      holes,
      button: h('button', { onclick: ({ detail }) => detail < 2 && move({ column }) }, ...holes),
    };
  });
  const header = h('header', {}, ...captions.map(({ caption }) => caption));
  const rack = h('div', { className: 'rack' }, ...columns.map(({ button }) => button));
  element.append(styles(css), h('div', { className: 'game' }, header, rack));
  let before: readonly string[] = [];

  return {
    show({ board, legalInputs, mySeat, names, jump }) {
      captions.forEach(({ colour, words, caption }, seat) => {
        setText(words, seat === mySeat ? `You are ${colour}` : `${names[seat]} is ${colour}`);
        caption.classList.toggle('mine', seat === mySeat);
      });
      const hasChanged = jump || board.join() !== before.join();
      columns.forEach(({ button, holes }, x) => {
        const colours = board.map((row) => COLOURS[row[x]]);
        const isWinning = colours.map((colour, y) => colour !== undefined && isInFour(board, x, y));
        const discs = colours.flatMap((colour, y) => (isWinning[y] ? `winning ${colour}` : (colour ?? [])));
        button.ariaLabel = `Drop in column ${x}, which holds ${discs.reverse().join(', ') || 'nothing'}`;
        // A button that is really disabled would lose the keyboard's focus at every turn.
        button.ariaDisabled = String(!legalInputs.some(({ column }) => column === x));
        if (!hasChanged) return;
        holes.forEach((hole, y) => {
          hole.className = colours[y] ?? '';
          hole.classList.toggle('dropped', !jump && before[y][x] !== board[y][x]);
          hole.classList.toggle('winning', isWinning[y]);
        });
      });
      before = board;
    },
  };
};

export default draw;
