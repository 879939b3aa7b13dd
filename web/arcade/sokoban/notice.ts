import { type Child, h } from '../dom.js';

/** A message that stays until it no longer holds, with what can be done about it. */
export class Notice {
  readonly element = h('div', { className: 'sokoban-notice', role: 'status' });

  show(tone: 'plain' | 'good' | 'bad', message: string, ...offers: Child[]): void {
    this.element.replaceChildren(h('div', { className: tone }, h('span', {}, message), ...offers));
  }

  clear(): void {
    this.element.replaceChildren();
  }
}
