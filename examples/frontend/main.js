// A whole Pac-Man frontend. With `npm start` running: npx vite examples/frontend
/* global document, addEventListener */
import { Gridcade } from 'gridcade/client';

const url = import.meta.env.VITE_GRIDCADE_URL ?? 'http://localhost:8080';
const gridcade = new Gridcade({ url, storage: localStorage });
await gridcade.signIn();
const game = gridcade.watch(await gridcade.api.createPacmanGame(), { rate: 60 });

const CELLS = { '#': ['navy', 8], '.': ['white', 2], o: ['white', 6] };
const GHOSTS = { blinky: 'red', pinky: 'pink', inky: 'cyan', clyde: 'orange' };
const pen = document.querySelector('canvas').getContext('2d');

function square(x, y, colour, size) {
  pen.fillStyle = colour;
  pen.fillRect(x - size / 2, y - size / 2, size, size);
}

game.on('frame', ({ status, state: { pacman, ghosts, score, lives } }) => {
  pen.reset();
  game.board.forEach((row, y) => {
    [...row].forEach((cell, x) => cell in CELLS && square(x * 8 + 4, y * 8 + 4, ...CELLS[cell]));
  });
  for (const { x, y, name, frightened } of ghosts) square(x, y, frightened ? 'blue' : GHOSTS[name], 10);
  square(pacman.x, pacman.y, 'yellow', 10);
  document.querySelector('output').value = `Score ${score}, lives ${lives}, ${status}`;
});

addEventListener('keydown', ({ key, repeat }) => {
  if (key.startsWith('Arrow') && !repeat) game.move(key.slice(5).toLowerCase()).catch(console.warn);
});
