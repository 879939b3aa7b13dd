import type { Cabinet } from '../cabinet.js';
import { type Child, h } from '../dom.js';
import { button, row } from './widgets.js';

interface Question {
  readonly title: string;
  /** The label of the button that agrees. Without one, the dialog only informs. */
  readonly confirm?: string;
}

/** Shows a modal dialog, and returns whether the player agreed. */
export function ask({ title, confirm }: Question, ...content: Child[]): Promise<boolean> {
  const buttons = row(
    button(confirm ? 'Cancel' : 'Close', () => dialog.close()),
    confirm && h('button', { className: 'primary', value: 'yes' }, confirm),
  );
  // With no field to fill in, reading starts at the top and not at the buttons.
  const heading = h('h2', confirm ? {} : { tabIndex: -1, autofocus: true }, title);
  const form = h('form', { method: 'dialog' }, heading, ...content, buttons);
  // Keys pressed here are not meant for the game behind.
  const dialog = h('dialog', { ariaLabel: title, onkeydown: (event) => event.stopPropagation() }, form);
  // The dialog goes in `main`, so that it is removed with the screen.
  document.querySelector('main')?.append(dialog);
  dialog.showModal();
  // A closed dialog would keep the focus for a moment, and take the player's next key.
  dialog.onbeforetoggle = () => dialog.querySelector<HTMLElement>(':focus')?.blur();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    };
  });
}

export function showInstructions(cabinet: Cabinet, warning?: Child): Promise<unknown> {
  return ask({ title: `How to play ${cabinet.title}` }, warning, cabinet.instructions());
}
