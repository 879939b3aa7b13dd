import { h } from '../dom.js';

/** Shows in `place` that a file is being imported, until `importing` settles. `fetch` cannot tell how far it has got. */
export function withProgress<T>(place: HTMLElement, { name }: File, importing: Promise<T>): Promise<T> {
  const line = h('p', { role: 'status' }, h('label', {}, `Importing ${name}… `, h('progress')));
  place.append(line);
  return importing.finally(() => line.remove());
}
