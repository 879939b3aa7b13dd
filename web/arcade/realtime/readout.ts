import { type Child, h } from '../dom.js';

export interface Readout {
  readonly element: HTMLElement;
  show(value: string | number, alarming?: boolean): void;
}

/** One named figure in a `<dl>`. */
export function readout(name: string, adornment?: Child): Readout {
  const figure = h('span');
  const element = h('div', {}, h('dt', {}, name), h('dd', {}, adornment, figure));
  return {
    element,
    show(value, alarming = false) {
      setText(figure, value.toLocaleString('en'));
      element.classList.toggle('alarming', alarming);
    },
  };
}

export function readouts(...all: Readout[]): HTMLElement {
  return h('dl', { className: 'realtime-readouts' }, ...all.map((it) => it.element));
}

/** Leaves equal text alone, which spares the layout and a screen reader's place. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
