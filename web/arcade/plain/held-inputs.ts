// The keys and sticks that a drawing is given.
import type { DrawingTools } from 'gridcade/client';
import { isForGame, type KeySource } from '../realtime/inputs.js';

type KeysListener = Parameters<DrawingTools['keys']>[0];
type TiltListener = Parameters<DrawingTools['stick']>[1];

/** These would scroll the page. */
const SCROLLING_KEYS = /^(Arrow|Space$)/;

export function listenToHeldKeys(
  source: KeySource,
  isPlaying: () => boolean,
  listener: KeysListener,
  signal: AbortSignal,
): void {
  const held = new Set<string>();
  const onDown = (event: KeyboardEvent): void => {
    if (!isPlaying() || !isForGame(event)) return;
    if (SCROLLING_KEYS.test(event.code)) event.preventDefault();
    if (!event.repeat) listener(held.add(event.code), event.key);
  };
  const onUp = ({ code }: KeyboardEvent): void => {
    if (held.delete(code)) listener(held, undefined);
  };
  // A key that is released elsewhere sends no event here.
  const releaseAll = (): void => {
    if (held.size === 0) return;
    held.clear();
    listener(held, undefined);
  };
  source.addEventListener('keydown', onDown, { signal });
  source.addEventListener('keyup', onUp, { signal });
  source.addEventListener('blur', releaseAll, { signal });
}

export function listenToStick(element: HTMLElement, listener: TiltListener, signal: AbortSignal): void {
  const tilt = (event: PointerEvent): void => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [(2 * (event.x - left)) / width - 1, (2 * (event.y - top)) / height - 1];
    const length = Math.max(1, Math.hypot(x, y));
    listener({ x: x / length, y: y / length });
  };
  const grab = (event: PointerEvent): void => {
    element.setPointerCapture(event.pointerId);
    tilt(event);
  };
  element.style.touchAction = 'none';
  element.addEventListener('pointerdown', grab, { signal });
  element.addEventListener('pointermove', tilt, { signal });
  element.addEventListener('lostpointercapture', () => listener({ x: 0, y: 0 }), { signal });
}
