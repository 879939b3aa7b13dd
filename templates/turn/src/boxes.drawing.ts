import type { Draw } from 'gridcade/client';
import boxes, { isBox, isLine } from './boxes.js';

const COLOURS = ['#4cc9f0', '#ff7096', '#ffd166', '#80ed99'];

const PAGE = `
  <style>
    main { height: 100%; display: grid; place-content: center; justify-items: center; gap: 3cqmin; color: #eee }
    p { margin: 0; font: 600 5cqmin system-ui }
    .grid { display: grid; width: 84cqmin; height: 84cqmin }
    .grid > * { min-width: 0; padding: 0; border: 0; border-radius: 2cqmin; background: var(--owner, none) }
    .dot { background: #eee; clip-path: circle(30%) }
    .box { margin: 8%; opacity: 0.45 }
    .line { border: 2cqmin solid transparent; border-radius: 4cqmin; background-clip: padding-box }
    .line:enabled { background-color: #fff2; cursor: pointer }
    .line:enabled:hover { background-color: #fff8 }
  </style>
  <main><p></p><div class="grid"></div></main>`;

/** The lines are the buttons, so the arcade need not add its own. */
export const buttons = false;

const draw: Draw<typeof boxes> = (element, { move }) => {
  element.innerHTML = PAGE;
  const caption = element.querySelector('p')!;
  const grid = element.querySelector<HTMLElement>('.grid')!;

  function cellAt(x: number, y: number, owner: number | null, isMyTurn: boolean) {
    const cell = document.createElement(isLine({ x, y }) ? 'button' : 'div');
    cell.className = isLine({ x, y }) ? 'line' : isBox({ x, y }) ? 'box' : 'dot';
    if (owner !== null) cell.style.setProperty('--owner', COLOURS[owner]);
    if (cell instanceof HTMLButtonElement) {
      cell.ariaLabel = boxes.label!({ x, y });
      cell.disabled = !isMyTurn || owner !== null;
      cell.onclick = () => move({ x, y });
    }
    return cell;
  }

  return {
    show({ state, toMove, mySeat, names }) {
      const isMyTurn = toMove.some((seat) => seat === mySeat);
      // A name is a player's own text, so it goes in `textContent` and never in HTML.
      caption.textContent = isMyTurn ? 'Your turn' : toMove.map((seat) => `${names[seat]} to move`).join();
      caption.style.color = COLOURS[state.turn];

      const tracks = state.grid.map((_, index) => (index % 2 ? '5fr' : '2fr')).join(' ');
      grid.style.gridTemplate = `${tracks} / ${tracks}`;
      grid.replaceChildren(
        ...state.grid.flatMap((row, y) => row.map((owner, x) => cellAt(x, y, owner, isMyTurn))),
      );
    },
  };
};

export default draw;
