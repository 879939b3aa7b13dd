import type { View } from '../cabinet.js';
import { h } from '../dom.js';
import { durationText } from '../shell/when.js';

const MINUTES = [1, 2, 3, 5];
const DEFAULT_MINUTES = 2;

/** The shell adds the controls for finding other players. */
export function turfLobby(): View & { setup(): object } {
  const options = MINUTES.map((minutes) =>
    h(
      'option',
      { value: String(60 * minutes), selected: minutes === DEFAULT_MINUTES },
      durationText(60 * minutes),
    ),
  );
  const length = h('select', {}, ...options);
  return {
    element: h('label', {}, 'Length', length),
    setup: () => ({ seconds: Number(length.value) }),
    dispose: () => undefined,
  };
}
