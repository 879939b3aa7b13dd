import { type Direction, GridcadeError, type LiveGame, type Steer } from 'gridcade/client';
import type { Arcade, View } from '../cabinet.js';
import { type Child, h } from '../dom.js';
import { listenToKeys, listenToSwipes, type OnSteer, pad } from './inputs.js';

export const DIRECTIONS: readonly Direction[] = ['up', 'left', 'right', 'down'];

interface Steered<S> extends Pick<LiveGame, 'connection' | 'status'> {
  move(steer: S): Promise<unknown>;
}

interface Options<S> {
  readonly steers: readonly S[];
  /** Filters the key presses. It may delay or drop one. */
  readonly pace?: (send: OnSteer<S>, signal: AbortSignal) => OnSteer<S>;
  readonly extra?: Child;
}

export function realtimeControls<S extends Steer = Direction>(
  arcade: Arcade,
  live: Steered<NoInfer<S> | Direction>,
  scene: View,
  options: Options<S | Direction>,
): View {
  const { steers, pace, extra } = options;
  const listening = new AbortController();
  const { signal } = listening;

  const send = (steer: S | Direction): void => {
    live.move(steer).catch((error: unknown) => {
      if (!signal.aborted && isWorthShowing(error)) arcade.fail(error);
    });
  };
  const paced = pace?.(send, signal) ?? send;
  const onSteer = (steer: S | Direction): void => {
    // A key pressed at a picture that stands still would act much later, on a game that has moved on.
    if (live.connection === 'reconnecting') arcade.say('There is no connection, so that move was not made.');
    else if (live.connection !== 'closed' && live.status !== 'waiting') paced(steer);
  };
  listenToKeys(steers, onSteer, signal);
  listenToSwipes(scene.element, onSteer, signal);

  return {
    element: h('div', { className: 'realtime-controls' }, pad(steers, onSteer), extra),
    dispose: () => listening.abort(),
  };
}

/** The screen already reports a game that is over or paused, and a lost connection. */
function isWorthShowing(error: unknown): boolean {
  return !(error instanceof GridcadeError && ['GAME_OVER', 'TOO_LATE', 'NETWORK'].includes(error.code));
}
