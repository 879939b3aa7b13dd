import type { AnyGame, ScoreDailyBoard } from 'gridcade/client';
import { cabinetOf } from '../shell/cabinets.js';
import { isOver } from '../shell/games.js';
import type { Visit } from '../shell/screen.js';
import { button, link } from '../shell/widgets.js';
import { rankText } from './standing.js';

/** Reads the player's game of a day. Unlike `playDaily`, it never starts one. */
export async function attemptOn(
  { shell, signal }: Visit,
  { me }: ScoreDailyBoard,
): Promise<AnyGame | undefined> {
  return me?.gameId ? shell.gridcade.api.game({ id: me.gameId }, { signal }) : undefined;
}

export function progressText(board: ScoreDailyBoard, attempt: AnyGame | undefined): string {
  if (!attempt) return board.me?.attempted ? 'Attempt deleted' : 'One attempt';
  return isOver(attempt) ? `Done · ${rankText(board) || 'Not ranked'}` : 'Under way';
}

/** Returns the way into today's game, unless that has ended or been deleted. */
export function playButton(
  { shell }: Visit,
  kind: string,
  { me }: ScoreDailyBoard,
  attempt: AnyGame | undefined,
): HTMLElement | false {
  if (attempt ? isOver(attempt) : me?.attempted) return false;
  const start = async (): Promise<void> => shell.play(await shell.gridcade.kind(kind).playDaily());
  const element = attempt
    ? link('Continue', `#/game/${attempt.id}`, 'primary')
    : button('Play', start, 'primary');
  element.ariaLabel = `${element.textContent} today’s ${cabinetOf(kind).title}`;
  return element;
}
