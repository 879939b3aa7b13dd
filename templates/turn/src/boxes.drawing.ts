import type { Draw } from 'gridcade/client';
import boxes, { isBox, isLine } from './boxes.js';

const COLOURS = ['#4cc9f0', '#ff7096', '#ffd166', '#80ed99'];

const PAGE = `
  <style>
    main { height: 100%; display: grid; place-content: center; justify-items: center; gap: 3cqmin; color: #eee }
    p { display: flex; gap: 4cqmin; max-width: 96cqw; margin: 0; font: 600 4.5cqmin system-ui }
    span { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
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
  const scores = element.querySelector('p')!;
  const grid = element.querySelector<HTMLElement>('.grid')!;

  function addCell(x: number, y: number) {
    const cell = document.createElement(isLine({ x, y }) ? 'button' : 'div');
    cell.className = isLine({ x, y }) ? 'line' : isBox({ x, y }) ? 'box' : 'dot';
    if (isLine({ x, y })) {
      cell.ariaLabel = boxes.label!({ x, y });
      cell.onclick = () => move({ x, y });
    }
    return grid.appendChild(cell);
  }

  function layOut(rows: unknown[][]) {
    const tracks = rows.map((_, index) => (index % 2 ? '5fr' : '2fr')).join(' ');
    grid.style.gridTemplate = `${tracks} / ${tracks}`;
    grid.replaceChildren();
    return rows.map((row, y) => row.map((_, x) => addCell(x, y)));
  }

  function scoreOf(seat: number, name: string, points: number) {
    const score = document.createElement('span');
    // A name is a player's own text, so it goes in `textContent` and never in HTML.
    score.textContent = `${points} ${name}`;
    score.style.color = COLOURS[seat];
    return score;
  }

  let cells: HTMLElement[][] | undefined;
  return {
    show({ state, toMove, mySeat, names }) {
      const isMyTurn = toMove.some((seat) => seat === mySeat);
      scores.replaceChildren(...state.points.map((points, seat) => scoreOf(seat, names[seat], points)));
      if (cells?.length !== state.grid.length) cells = layOut(state.grid);
      for (const [y, row] of cells.entries()) {
        for (const [x, cell] of row.entries()) {
          const owner = state.grid[y][x];
          cell.style.setProperty('--owner', owner === null ? null : COLOURS[owner]);
          cell.toggleAttribute('disabled', !isMyTurn || owner !== null);
        }
      }
    },
  };
};

export default draw;
