import { cabinetOf } from '../cabinets.js';
import { showInstructions } from '../dialogs.js';
import { isOver, leaderboardOf } from '../games.js';
import { button, link, row } from '../widgets.js';
import { share } from './share.js';
import type { Sitting } from './sitting.js';

/** The buttons that every kind of game has. */
export function toolbar(sitting: Sitting): HTMLElement {
  const { game, canPause } = sitting;
  const pause = button('Pause', () => sitting.togglePause());
  pause.ariaKeyShortcuts = 'P Escape';
  const autopilot = button('Autopilot', async () => {
    await sitting.update({ autopilot: !sitting.game.autopilot });
    if (sitting.game.autopilot) await sitting.resume();
  });
  const help = button('Help', async () => {
    await sitting.pause();
    await showInstructions(cabinetOf(game.kind));
  });

  sitting.observe(() => {
    const { status, pauseReason } = sitting.game;
    const resume = pauseReason === 'new' ? 'Start' : 'Resume';
    pause.textContent = status === 'paused' ? resume : 'Pause';
    pause.disabled = autopilot.disabled = isOver(sitting.game);
    autopilot.ariaPressed = String(sitting.game.autopilot);
  });

  const leaderboard = game.kind === 'sokoban' && leaderboardOf(game);
  return row(
    canPause && pause,
    canPause && !game.ranked && autopilot,
    button('Share', () => share(sitting)),
    link('Replay', `#/replay/${game.id}`),
    leaderboard && link('Leaderboard', leaderboard),
    help,
  );
}
