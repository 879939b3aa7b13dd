import { type AnyGame, type Gridcade, GridcadeError } from 'gridcade/client';
import { cabinetOf } from '../cabinets.js';
import { fork } from '../games.js';
import type { ReplayFrames } from './replay-frames.js';

/** Forks a game at a frame of its replay. Returns undefined if the moves that led there have been taken back. */
export async function forkAsShown(
  gridcade: Gridcade,
  game: AnyGame,
  frames: ReplayFrames,
  frame: number,
): Promise<AnyGame | undefined> {
  const at = frames.pointOf(frame);
  if (!cabinetOf(game.kind).canUndo) return fork(gridcade, game, at);
  const shown = await frames.momentAt(frame);
  try {
    // The fork is checked, and not the game's revision, which also changes when its player merely plays on.
    const forked = await fork(gridcade, game, at);
    if (forked.board.join('\n') === shown.board.join('\n')) return forked;
    await gridcade.api.deleteGame({ id: forked.id });
  } catch (error) {
    const isPastTheEnd = error instanceof GridcadeError && error.errors.some(({ path }) => path === 'at');
    if (!isPastTheEnd) throw error;
  }
  return undefined;
}
