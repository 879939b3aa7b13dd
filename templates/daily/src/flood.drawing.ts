import type { Draw } from 'gridcade/client';
import flood, { type Colour, COLOURS, flooded, SIZE } from './flood.js';

/** Each colour has a shape too, for players who cannot tell them apart. */
const LOOKS: Record<Colour, { paint: string; shape: string }> = {
  red: { paint: '#ff7070', shape: '●' },
  yellow: { paint: '#ffd166', shape: '▲' },
  green: { paint: '#6ede8a', shape: '■' },
  blue: { paint: '#4cc9f0', shape: '◆' },
  purple: { paint: '#c19bff', shape: '★' },
};

const PAGE = `
  <style>
    main { height: 100%; display: grid; place-content: center; gap: 2cqmin; color: #0006 }
    p { margin: 0; color: #eee; font: 5cqmin system-ui; text-align: center }
    .board { display: grid; grid-template: repeat(${SIZE}, 1fr) / repeat(${SIZE}, 1fr); font: 3.5cqmin system-ui }
    .board { width: 76cqmin; height: 76cqmin; border-radius: 2cqmin; overflow: hidden }
    .board div { display: grid; place-content: center; transition: background 0.2s }
    .palette { display: flex; gap: 2cqmin }
    button { flex: 1; height: 13cqmin; border: 0; border-radius: 2cqmin; color: #000a; font-size: 6cqmin }
    button:enabled { cursor: pointer }
    button:disabled { opacity: 0.25 }
  </style>
  <main>
    <p></p>
    <div class="board">${'<div></div>'.repeat(SIZE * SIZE)}</div>
    <div class="palette">${'<button></button>'.repeat(COLOURS.length)}</div>
  </main>`;

/** The palette takes the place of the arcade's buttons. */
export const buttons = false;

const draw: Draw<typeof flood> = (element, { move }) => {
  element.innerHTML = PAGE;
  const counter = element.querySelector('p')!;
  const cells = element.querySelectorAll<HTMLElement>('.board div');
  const palette = element.querySelectorAll('button');

  for (const [index, colour] of COLOURS.entries()) {
    const button = palette[index];
    button.style.background = LOOKS[colour].paint;
    button.textContent = LOOKS[colour].shape;
    button.ariaLabel = flood.label!({ colour });
    button.onclick = () => move({ colour });
  }

  return {
    show({ state, legalInputs }) {
      counter.textContent = `Moves: ${state.moves}`;
      const taken = flooded(state);
      for (const [index, colour] of state.cells.entries()) {
        cells[index].style.background = LOOKS[colour].paint;
        cells[index].textContent = taken.has(index) ? '' : LOOKS[colour].shape;
      }
      for (const [index, colour] of COLOURS.entries())
        palette[index].disabled = !legalInputs?.some((input) => input.colour === colour);
    },
  };
};

export default draw;
