import { h } from '../dom.js';

interface Parts {
  readonly title: string;
  readonly tools: HTMLElement;
  /** The scene, and what lies over it. */
  readonly screen: readonly HTMLElement[];
  readonly side?: HTMLElement | undefined;
  readonly foot?: HTMLElement;
}

/** Lays out a screen that gives a scene all the room it can. */
export function stage({ title, tools, screen, side, foot }: Parts): HTMLElement {
  return h(
    'div',
    { className: 'stage' },
    h('header', { className: 'row' }, h('h1', {}, title), tools),
    h('div', { className: 'screen' }, ...screen),
    side && h('section', { className: 'side', ariaLabel: 'Controls' }, side),
    foot,
  );
}
