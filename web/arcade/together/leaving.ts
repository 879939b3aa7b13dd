import { h } from '../dom.js';
import { ask } from '../shell/dialogs.js';
import type { GameSession } from '../shell/play/game-session.js';
import { button } from '../shell/widgets.js';
import { isContending } from './seats.js';

/** A button that forfeits after a confirmation. Both last for as long as the player has something to forfeit. */
export function leaveButton(session: GameSession): HTMLElement {
  const { shell, game } = session;
  const cost = h(
    'p',
    {},
    `You lose it, and cannot come back.${game.ranked ? ' It counts for your rating.' : ''}`,
  );
  const element = button('Leave', async () => {
    const isSure = await ask(
      { title: 'Leave this game?', confirm: 'Leave' },
      cost,
      stillRunningWarning(session),
    );
    if (isSure) await shell.gridcade.api.leaveGame({ id: game.id });
  });
  session.observe(() => {
    const mine = session.game.seats[session.game.mySeat ?? -1];
    element.hidden = !(session.isPlaying && mine && isContending(mine));
    if (element.hidden) cost.closest('dialog')?.close();
  });
  return element;
}

/** A warning for a dialog that covers a game which does not pause. It goes when the game no longer runs. */
export function stillRunningWarning(session: GameSession): HTMLElement | false {
  if (!session.isUnstoppable) return false;
  const warning = h('p', { className: 'warning' }, 'The game goes on while this is open.');
  session.observe(() => (warning.hidden = !session.isUnstoppable));
  return warning;
}
