import { type Child, h } from '../dom.js';
import { place, type Sprite } from './draw.js';

/** The size of a legend's icons. A larger picture would be scaled down with jagged edges. */
const ICON_PIXELS = Math.round(32 * devicePixelRatio);

export function icon(sprite: Sprite): HTMLCanvasElement {
  const canvas = h('canvas', { className: 'realtime-icon', ariaHidden: 'true' });
  canvas.width = canvas.height = ICON_PIXELS;
  const context = canvas.getContext('2d');
  if (context) place(context, { x: ICON_PIXELS / 2, y: ICON_PIXELS / 2 }, ICON_PIXELS * 0.42, sprite);
  return canvas;
}

export function legend(entries: readonly (readonly [Sprite, name: string, meaning: string])[]): HTMLElement {
  const items = entries.map(([sprite, name, meaning]) =>
    h('li', {}, icon(sprite), h('span', {}, h('strong', {}, name), ` ${meaning}`)),
  );
  return h('ul', { className: 'realtime-legend' }, ...items);
}

export function steeringHelp(...more: Child[]): HTMLElement {
  const keys = (names: string): Child[] => names.split(' ').flatMap((name) => [h('kbd', {}, name), ' ']);
  const touch = 'or by swiping the board or pressing the pad. ';
  return h('p', {}, 'Steer with ', ...keys('↑ ← ↓ →'), 'or ', ...keys('W A S D'), touch, ...more);
}
