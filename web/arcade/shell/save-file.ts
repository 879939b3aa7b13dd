import { h } from '../dom.js';

/** Long enough for the browser to begin the download. */
const KEPT_MS = 60_000;

export function saveFile(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
