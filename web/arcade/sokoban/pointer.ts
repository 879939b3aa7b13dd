import type { Direction } from 'gridcade/client';
import type { SokobanScene } from './scene.js';
import { heading, isSame, type Square } from './squares.js';

const FIRST_SWIPE_PX = 24;
/** Longer, so that a flick is one step and only a deliberate drag goes on walking. */
const FURTHER_SWIPE_PX = 72;

export interface PointerPlayer {
  hasBox(square: Square): boolean;
  hasFloor(square: Square): boolean;
  step(direction: Direction): void;
  walk(to: Square): void;
  push(from: Square, to: Square): void;
}

/** A tap walks, chooses a box or sends the chosen one. A drag from a box sends it, and any other is a swipe. */
export function listenToPointer(scene: SokobanScene, player: PointerPlayer, signal: AbortSignal): void {
  const { canvas, marks } = scene;
  let press: { box: Square; wasChosen: boolean } | { origin: Square; hasSwiped: boolean } | undefined;

  const onDown = (event: PointerEvent): void => {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    const square = scene.squareAt(event);
    if (player.hasBox(square)) {
      press = { box: square, wasChosen: isSame(square, marks.chosen) };
      marks.chosen = square;
    } else {
      press = { origin: { x: event.x, y: event.y }, hasSwiped: false };
    }
  };

  const onMove = (event: PointerEvent): void => {
    const square = scene.squareAt(event);
    const isSwiping = press && 'origin' in press;
    marks.pointed = !isSwiping && player.hasFloor(square) ? square : undefined;
    if (!press || 'box' in press) return;
    const { origin, hasSwiped } = press;
    const distance = Math.hypot(event.x - origin.x, event.y - origin.y);
    if (distance < (hasSwiped ? FURTHER_SWIPE_PX : FIRST_SWIPE_PX)) return;
    press = { origin: { x: event.x, y: event.y }, hasSwiped: true };
    player.step(heading(origin, event));
  };

  const onUp = (event: PointerEvent): void => {
    const ended = press;
    press = undefined;
    if (!ended || ('origin' in ended && ended.hasSwiped)) return;
    const square = scene.squareAt(event);
    const { chosen } = marks;
    if ('box' in ended && isSame(ended.box, square) && !ended.wasChosen) return;
    marks.chosen = undefined;
    if (!player.hasFloor(square) || isSame(square, chosen)) return;
    if (chosen) player.push(chosen, square);
    else player.walk(square);
  };

  canvas.classList.add('sokoban-playable');
  canvas.addEventListener('pointerdown', onDown, { signal });
  canvas.addEventListener('pointermove', onMove, { signal });
  canvas.addEventListener('pointerup', onUp, { signal });
  canvas.addEventListener('pointercancel', () => (press = undefined), { signal });
  canvas.addEventListener('pointerleave', () => (marks.pointed = undefined), { signal });
}
