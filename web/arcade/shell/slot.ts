import { h } from '../dom.js';
import { messageOf } from './notices.js';
import { button } from './widgets.js';

/** A part of a page that shows what was last asked for, or why it cannot. It never keeps what was there before. */
export class Slot {
  readonly element = h('div');
  private requests = 0;

  async fill(load: () => Promise<Node>): Promise<void> {
    const request = ++this.requests;
    this.element.replaceChildren(h('p', { className: 'empty' }, 'Loading…'));
    const content = await load().catch((error: unknown) =>
      h(
        'div',
        { className: 'empty' },
        h('p', { role: 'alert' }, messageOf(error)),
        button('Try again', () => this.fill(load)),
      ),
    );
    if (request === this.requests) this.element.replaceChildren(content);
  }
}
