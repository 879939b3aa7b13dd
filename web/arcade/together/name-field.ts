import { h } from '../dom.js';
import type { Shell } from '../shell/screen.js';

export interface NameField {
  readonly element: HTMLElement;
  /** Renames the player if they have typed another name. */
  save(): Promise<void>;
}

/** Asks for the name that the other players will see. */
export function nameField(shell: Shell): NameField {
  const input = h('input', { value: shell.player.name, required: true, autocomplete: 'name' });
  input.onfocus = () => input.select();
  return {
    element: h('label', {}, 'Your name', input),
    async save() {
      const name = input.value.trim();
      if (name === '') throw new Error('Type your name first.');
      if (name !== shell.player.name) shell.player = await shell.gridcade.api.updateMe({ input: { name } });
    },
  };
}
