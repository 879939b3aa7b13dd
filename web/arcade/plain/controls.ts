import { GridcadeError, type LiveGameOf, type Steer } from 'gridcade/client';
import type { Arcade, KindInfo, View } from '../cabinet.js';
import { h } from '../dom.js';
import { listenToKeys, listenToSwipes, pad } from '../realtime/inputs.js';
import { watchDoubleClicks } from './double-clicks.js';
import { MovePicker } from './move-picker.js';
import type { Input, PlainScene } from './scene.js';
import { steeringOf } from './steering.js';

/** A move that takes longer than this to be confirmed is worth a word. */
const SLOW_MS = 1000;

/** What the controls need of a live game. */
export interface Played extends Pick<
  LiveGameOf,
  'status' | 'mySeat' | 'toMove' | 'connection' | 'legalInputs' | 'legalLabels'
> {
  move(input: Input): Promise<unknown>;
  hold(input: Input): void;
  on(name: 'frame' | 'connection', listener: () => void): () => void;
}

export function plainControls(
  kindInfo: KindInfo,
  arcade: Pick<Arcade, 'fail' | 'say'>,
  live: Played,
  scene: PlainScene,
): View {
  const listening = new AbortController();
  const { signal } = listening;
  const element = h('div', { className: 'plain-controls' });
  const isTurnGame = kindInfo.pace === 'turn';
  let isSending = false;

  const mayMove = (): boolean => {
    const { status, mySeat, toMove, connection } = live;
    if (mySeat === null || connection === 'closed') return false;
    return isTurnGame
      ? status === 'playing' && toMove.includes(mySeat)
      : ['playing', 'paused'].includes(status);
  };
  const isDoubleClick = watchDoubleClicks(signal);
  const move = (input: Input): void => {
    if (isTurnGame && isDoubleClick()) return;
    if (isSending || !mayMove()) return;
    if (live.connection === 'reconnecting')
      return arcade.say('There is no connection, so that move was not made.');
    isSending = isTurnGame;
    const slow = setTimeout(
      () => isSending && !signal.aborted && arcade.say('Your move is still on its way.'),
      SLOW_MS,
    );
    live
      .move(input)
      .catch((error: unknown) => {
        const isLate = error instanceof GridcadeError && error.code === 'GAME_OVER';
        if (!signal.aborted && !isLate) arcade.fail(error);
      })
      .finally(() => {
        isSending = false;
        clearTimeout(slow);
      });
  };

  const steering = steeringOf(kindInfo);
  const addButtons = (): void => {
    if (steering) {
      const onSteer = (steer: Steer): void => move({ [steering.field]: steer });
      listenToKeys(steering.steers, onSteer, signal, scene.keySource);
      listenToSwipes(scene.element, onSteer, signal);
      element.append(pad(steering.steers, onSteer));
    }
    if (steering?.isAll) return;
    const picker = new MovePicker(kindInfo.schemas.input, move);
    const offer = (): void => picker.offer(live.legalInputs, live.legalLabels, mayMove());
    for (const name of ['frame', 'connection'] as const)
      signal.addEventListener('abort', live.on(name, offer));
    offer();
    element.append(picker.element);
  };
  // A drawing that has controls of its own may fail later, and then the buttons come after all.
  scene.playWith({ move, hold: (input) => live.hold(input) }, () => {
    element.hidden = !scene.wantsButtons;
    if (scene.wantsButtons && !element.hasChildNodes()) addButtons();
  });
  return { element, dispose: () => listening.abort() };
}
