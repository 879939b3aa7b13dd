import { GridcadeError, type SokobanCollection } from 'gridcade/client';
import type { Arcade } from '../cabinet.js';
import { type Child, h } from '../dom.js';
import { withProgress } from '../shell/import-progress.js';
import { SLOW_CALL } from '../shell/timeouts.js';
import { hasGamesOf } from './levels.js';
import { counted } from '../shell/counted.js';

const ENCODINGS = {
  'utf-8': 'Unicode',
  'utf-16le': 'Unicode',
  'utf-16be': 'Unicode',
  'windows-1252': 'Western European',
  macintosh: 'Western European',
  cp850: 'Western European',
  'windows-1250': 'Central European',
  'iso-8859-2': 'Central European',
  'windows-1257': 'Baltic',
  'windows-1251': 'Cyrillic',
  'koi8-r': 'Cyrillic',
  cp866: 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-874': 'Thai',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  shift_jis: 'Japanese',
  'euc-jp': 'Japanese',
  cp949: 'Korean',
};

/** The files imported since the page was loaded, by collection. The server keeps only their text. */
const sources = new Map<string, File>();

/** Imports level files, and reads one again in the encoding that the player picks. */
export class Importer {
  readonly chooser: HTMLElement;
  readonly progress = h('div', { className: 'sokoban-import' });
  /** Why an import failed, or what the open collection was read as. */
  readonly report = h('div', { className: 'sokoban-import' });

  constructor(
    private readonly arcade: Arcade,
    private readonly open: (collection: string) => Promise<void>,
    signal: AbortSignal,
  ) {
    this.chooser = fileChooser((file) => this.start(file), signal);
  }

  showFor({ id, builtIn, encoding }: SokobanCollection): void {
    const file = sources.get(id);
    if (file) this.offer('Titles look wrong?', encoding, (charset) => this.start(file, charset, id));
    else if (builtIn || encoding === null || encoding === 'ascii') this.report.replaceChildren();
    else this.report.replaceChildren(`Read as ${encoding}. To pick another encoding, import the file again.`);
  }

  private start(file: File, charset?: string, earlier?: string): void {
    this.import(file, charset, earlier).catch((error: unknown) => this.arcade.fail(error));
  }

  private async import(file: File, charset?: string, earlier?: string): Promise<void> {
    const { api } = this.arcade.gridcade;
    const input = new Blob([file], { type: charset && `text/plain; charset=${charset}` });
    const defaultTitle = file.name.replace(/(?<=.)\.(sok|xsb|slc|txt|xml)$/i, '');
    let collection: SokobanCollection;
    try {
      collection = await withProgress(
        this.progress,
        file,
        api.importSokobanCollection({ input, defaultTitle }, SLOW_CALL),
      );
    } catch (error) {
      if (!(error instanceof GridcadeError) || error.code !== 'INVALID_LEVEL') throw error;
      const cause = h('span', { role: 'alert' }, `${file.name} was not imported. ${error.message}`);
      this.offer(cause, charset ?? null, (another) => this.start(file, another, earlier));
      return;
    }
    sources.set(collection.id, file);
    const { id, levelCount, rejected } = collection;
    const leftOut = rejected.length > 0 ? `, and left out ${rejected.length}` : '';
    const isStored = earlier !== undefined && !(await this.retire(earlier, collection));
    const kept = isStored
      ? ' The earlier import stays too, as it has games or levels that this has not.'
      : '';
    this.arcade.say(`Imported ${counted(levelCount, 'level')}${leftOut}.${kept}`);
    await this.open(id);
  }

  /** Deletes an earlier import of a file, unless something else would be deleted with it. */
  private async retire(id: string, successor: SokobanCollection): Promise<boolean> {
    const { api } = this.arcade.gridcade;
    const { levelCount } = await api.sokobanCollection({ id });
    if (levelCount > successor.levelCount || (await hasGamesOf(api, id))) return false;
    await api.deleteSokobanCollection({ id });
    sources.delete(id);
    return true;
  }

  /** With a button, as the arrow keys change a list's choice at each one that they pass. */
  private offer(reason: Child, current: string | null, read: (charset: string) => void): void {
    const options = Object.entries(ENCODINGS).map(([value, script]) =>
      h('option', { value, selected: value === current }, `${script} (${value})`),
    );
    const list = h('select', { ariaLabel: 'Encoding' }, ...options);
    const again = h('button', { onclick: () => read(list.value) }, 'Read again');
    const picker = h('div', { className: 'sokoban-bar' }, list, again);
    const isFailure = typeof reason !== 'string';
    this.report.replaceChildren(h('details', { open: isFailure }, h('summary', {}, reason), picker));
  }
}

/** A button that asks for a level file. Until `signal` aborts, one may be dropped anywhere on the page too. */
function fileChooser(onFile: (file: File) => void, signal: AbortSignal): HTMLElement {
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
