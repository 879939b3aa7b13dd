// The page of react.test.ts. It renders one hook under StrictMode, and keeps all that the hook has returned.
import { Gridcade } from 'gridcade/client';
import { xonix } from 'gridcade/engine';
import { useGame, useLiveGame } from 'gridcade/react';
import { createElement, StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

const gridcade = new Gridcade({ url: location.origin, retries: 0 });
const root = createRoot(document.body.appendChild(document.createElement('div')));
const seen: unknown[] = [];

function Probe({ useHook }: { useHook: () => unknown }) {
  const game = useHook();
  seen.push(game);
  Object.assign(window, { game });
  return null;
}

function render(useHook?: () => unknown) {
  flushSync(() => root.render(createElement(StrictMode, null, useHook && createElement(Probe, { useHook }))));
}

Object.assign(window, {
  gridcade,
  seen,
  xonix,
  show: (kind: string, id: string | null, options = () => ({ rate: 20 })) =>
    render(() => useLiveGame(gridcade.kind(kind), id, options())),
  follow: (live) => render(() => useGame(live)),
  unmount: () => render(),
});
