import type { AnyGame, Api } from 'gridcade/client';
import { h } from '../../dom.js';
import { titleOf } from '../games.js';
import { withProgress } from '../import-progress.js';
import { fail, say } from '../notices.js';
import { saveFile } from '../save-file.js';
import { SLOW_CALL } from '../timeouts.js';
import { button } from '../widgets.js';

/** The largest file that the server takes. */
const MAX_MEGABYTES = 16;
const MAX_NAME_LENGTH = 200;

export async function downloadReplay(api: Api, game: AnyGame): Promise<void> {
  const replay = JSON.stringify(await api.replay({ id: game.id }, SLOW_CALL));
  saveFile(`${titleOf(game)}.replay.json`, new Blob([replay], { type: 'application/json' }));
}

/** A button that makes a saved game of a replay file, and shows its replay. Its progress goes in `status`. */
export function replayOpener(api: Api, status: HTMLElement): HTMLElement {
  const picker = h('input', { type: 'file', accept: '.json,application/json', hidden: true });
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    // Clear the input, so that the same file can be chosen again once it is fixed.
    picker.value = '';
    if (!file) return;
    try {
      if (file.size > MAX_MEGABYTES * 2 ** 20)
        throw new Error(`${file.name} is too large: a replay has up to ${MAX_MEGABYTES} MB.`);
      // The bytes are sent as they are, so only the server decodes them.
      const importing = api.importReplay({ name: nameOf(file), input: file as never }, SLOW_CALL);
      const { id } = await withProgress(status, file, importing);
      say(`${file.name} is now among your saved games.`);
      if (picker.isConnected) location.assign(`#/replay/${id}`);
    } catch (error) {
      fail(error);
    }
  };
  return h(
    'span',
    {},
    button('Open a replay file', () => picker.click()),
    picker,
  );
}

function nameOf({ name }: File): string | undefined {
  const stem = name.replace(/(\.replay)?( ?\(\d+\))?\.\w+$/, '');
  return (
    stem
      .slice(0, MAX_NAME_LENGTH)
      .replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '')
      .trim() || undefined
  );
}
