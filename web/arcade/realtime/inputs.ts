import type { Direction, Steer } from 'gridcade/client';
import { h } from '../dom.js';
import type { Point } from './geometry.js';

/** By position, so that WASD is the same four keys in every layout. */
const KEYS: Readonly<Record<string, Steer>> = {
  ArrowUp: 'up',
  ArrowLeft: 'left',
  ArrowDown: 'down',
  ArrowRight: 'right',
  KeyW: 'up',
  KeyA: 'left',
  KeyS: 'down',
  KeyD: 'right',
  Space: 'none',
};
const USES_EVERY_KEY = 'dialog, select, textarea, [contenteditable], input:not([type=checkbox])';
const PRESSING_KEYS = ['Space', 'Enter'];
const USES_PRESSING_KEYS = `${USES_EVERY_KEY}, button, input, summary`;
const SWIPE_PIXELS = 18;

export type OnSteer<S = Steer> = (steer: S) => void;

/** Where a game's keys come from: the window, or one of several games on a page. */
export type KeySource = Pick<GlobalEventHandlers, 'addEventListener'>;

/** Whether a key is neither a shortcut nor meant for the control that has the focus. */
export function isForGame(event: KeyboardEvent): boolean {
  // `target` would not reach into a drawing's shadow root.
  const [focused] = event.composedPath();
  const owners = PRESSING_KEYS.includes(event.code) ? USES_PRESSING_KEYS : USES_EVERY_KEY;
  const isTaken = focused instanceof Element && focused.closest(owners) !== null;
  return !isTaken && !event.ctrlKey && !event.metaKey && !event.altKey;
}

export function listenToKeys<S extends Steer>(
  steers: readonly S[],
  onSteer: OnSteer<S>,
  signal: AbortSignal,
  source: KeySource = document,
): void {
  const onKey = (event: KeyboardEvent): void => {
    const steer = steers.find((it) => it === KEYS[event.code]);
    if (!steer || !isForGame(event)) return;
    event.preventDefault();
    // A key still held after a capture or a lost life must not send the player off again.
    if (!event.repeat) onSteer(steer);
  };
  source.addEventListener('keydown', onKey, { signal });
}

/** A finger can stay down and trace one turn after another. */
export function listenToSwipes(surface: HTMLElement, onSteer: OnSteer<Direction>, signal: AbortSignal): void {
  let anchor: Point = { x: 0, y: 0 };
  let last: Direction | undefined;
  const onDown = (event: PointerEvent): void => {
    anchor = event;
    last = undefined;
  };
  const onMove = (event: PointerEvent): void => {
    const [dx, dy] = [event.x - anchor.x, event.y - anchor.y];
    if (!event.isPrimary || event.buttons === 0 || Math.hypot(dx, dy) < SWIPE_PIXELS) return;
    const direction = directionOf(dx, dy);
    if (direction !== last) onSteer(direction);
    anchor = event;
    last = direction;
  };
  surface.addEventListener('pointerdown', onDown, { signal });
  surface.addEventListener('pointermove', onMove, { signal });
  surface.classList.add('swipeable');
  signal.addEventListener('abort', () => surface.classList.remove('swipeable'));
}

function directionOf(dx: number, dy: number): Direction {
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? 'right' : 'left';
  return dy > 0 ? 'down' : 'up';
}

export function pad<S extends Steer>(steers: readonly S[], onSteer: OnSteer<S>): HTMLElement {
  const buttons = steers.map((steer) =>
    h('button', {
      type: 'button',
      value: steer,
      ariaLabel: steer === 'none' ? 'Stop' : `Steer ${steer}`,
      onpointerdown: () => onSteer(steer),
      // A click that no pointer made comes from a keyboard or a screen reader.
      onclick: (event) => {
        if (event.detail === 0) onSteer(steer);
      },
    }),
  );
  return h('div', { className: 'realtime-pad', role: 'group', ariaLabel: 'Steering' }, ...buttons);
}
