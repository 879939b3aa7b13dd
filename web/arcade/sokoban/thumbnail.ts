import { h } from '../dom.js';
import { drawBox, drawPlayer, drawRoom } from './art.js';
import { roomOf, squaresOf } from './room.js';

const SIDE_PX = 132;

export function thumbnail(board: readonly string[]): HTMLCanvasElement {
  const room = roomOf(board);
  const size = Math.ceil((SIDE_PX * devicePixelRatio) / Math.max(room.width, room.height));
  const canvas = h('canvas', { width: room.width * size, height: room.height * size, ariaHidden: 'true' });
  const pen = canvas.getContext('2d');
  if (!pen) return canvas;
  pen.scale(size, size);
  drawRoom(pen, room);
  for (const box of squaresOf(board, '$*')) drawBox(pen, box, room.isGoal(box) ? 'stored' : 'loose');
  for (const player of squaresOf(board, '@+')) drawPlayer(pen, player, 'down');
  return canvas;
}
