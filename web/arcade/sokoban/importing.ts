import type { SokobanCollection } from 'gridcade/client';
import { h } from '../dom.js';
import { counted } from './words.js';

/** A button that asks for a level file. Until `signal` aborts, one may be dropped anywhere on the page too. */
export function fileChooser(onFile: (file: File) => void, signal: AbortSignal): HTMLElement {
  const input = h('input', { type: 'file', hidden: true });
  input.onchange = () => {
    for (const file of input.files ?? []) onFile(file);
    input.value = '';
  };
  const veil = h('div', { className: 'sokoban-drop', hidden: true }, 'Drop to import levels');
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    veil.hidden = event.type !== 'dragover';
    if (event.type === 'drop') for (const file of event.dataTransfer.files) onFile(file);
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, { signal });
  const button = h(
    'button',
    { title: 'Or drop a file anywhere', onclick: () => input.click() },
    'Import levels…',
  );
  return h('span', {}, button, input, veil);
}

export function rejections({ rejected }: SokobanCollection): HTMLElement | undefined {
  if (rejected.length === 0) return undefined;
  const causes = rejected.map(({ number, line, message }) => `Level ${number}, line ${line}: ${message}`);
  return h(
    'details',
    { className: 'sokoban-rejected' },
    h('summary', {}, `${counted(rejected.length, 'level')} could not be imported`),
    h('ul', {}, ...causes.map((cause) => h('li', {}, cause))),
  );
}
