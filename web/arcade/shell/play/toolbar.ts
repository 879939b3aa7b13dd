import { stillRunningWarning, leaveButton } from '../../together/leaving.js';
import { cabinetOf } from '../cabinets.js';
import { showInstructions } from '../dialogs.js';
import { isOver, isSealed, isTodaysDaily } from '../games.js';
import { button, link, row } from '../widgets.js';
import { share } from './share.js';
import type { GameSession } from './game-session.js';

/** The buttons that every kind of game has. */
export function toolbar(session: GameSession): HTMLElement {
  const { game, canPause } = session;
  const cabinet = cabinetOf(game.kind);
  const pause = button('Pause', () => session.togglePause());
  pause.ariaKeyShortcuts = 'P Escape';
  const autopilot = button('Autopilot', async () => {
    await session.update({ autopilot: !session.game.autopilot });
    if (session.game.autopilot) await session.resume();
  });
  const help = button('Help', async () => {
    await session.pause();
    await showInstructions(cabinet, stillRunningWarning(session));
  });
  const sharing = button('Share', () => share(session));
  const replay = link('Replay', `#/replay/${game.id}`);

  session.observe(() => {
    const { status, pauseReason, visibility } = session.game;
    const resume = pauseReason === 'new' ? 'Start' : 'Resume';
    const isWaiting = status === 'paused' && session.countdown.count === 0;
    pause.textContent = isWaiting ? resume : 'Pause';
    pause.classList.toggle('primary', isWaiting);
    pause.disabled = autopilot.disabled = isOver(session.game);
    autopilot.ariaPressed = String(session.game.autopilot);
    sharing.hidden = isTodaysDaily(session.game) || (visibility !== 'public' && !session.isHost);
    replay.hidden = isSealed(session.game);
  });

  return row(
    canPause && pause,
    canPause && !game.ranked && cabinet.kindInfo.hasBot && autopilot,
    session.isShared && leaveButton(session),
    sharing,
    replay,
    cabinet.tool?.(session.shell, game),
    help,
  );
}
