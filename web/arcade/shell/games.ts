import type { AnyFrame, AnyGame, GameStatus, Gridcade } from 'gridcade/client';
import type { Moment, ServedCabinet } from '../cabinet.js';
import { cabinetOf } from './cabinets.js';

export const UNDECIDED: readonly GameStatus[] = ['waiting', 'playing', 'paused'];

export function isOver({ status }: Pick<AnyGame, 'status'>): boolean {
  return !UNDECIDED.includes(status);
}

/** The server keeps a daily game private exactly until its day is over, so this needs no calendar. */
export function isTodaysDaily({ daily, visibility }: AnyGame): boolean {
  return daily !== null && visibility === 'private';
}

/** A sealed game has no replay file and no fork until it ends. A daily one also waits for its day to end. */
export function isSealed(game: AnyGame): boolean {
  if (isTodaysDaily(game)) return true;
  return (game.ranked || game.seats.length > 1 || cabinetOf(game.kind).kindInfo.secret) && !isOver(game);
}

export function hasRankings(cabinet: ServedCabinet): boolean {
  return cabinet.kindInfo.hasLeaderboard || cabinet.kindInfo.hasRatings || 'boards' in cabinet;
}

/** A game's name is its player's own note, so those who have no seat in it do not see it. */
export function titleOf(game: AnyGame): string {
  if (game.name !== null && game.mySeat !== null) return game.name;
  const cabinet = cabinetOf(game.kind);
  const subtitle = game.daily ? `Daily ${game.daily}` : cabinet.subtitleOf?.(game);
  return subtitle ? `${cabinet.title} · ${subtitle}` : cabinet.title;
}

/** Returns the route of the game's leaderboard, if it has one. */
export function leaderboardOf(game: AnyGame): string | undefined {
  if (game.daily) return `#/daily/${game.kind}/${game.daily}`;
  const cabinet = cabinetOf(game.kind);
  if (game.seats.length > 1) return `#/leaderboard/${game.kind}/ratings`;
  return cabinet.kindInfo.hasLeaderboard ? `#/leaderboard/${game.kind}/${game.clock}` : undefined;
}

/** Creates a game of one seat like this one, with a new seed. */
export function playAgain(gridcade: Gridcade, { kind, ranked, setup }: AnyGame): Promise<AnyGame> {
  return gridcade.kind(kind).create(ranked ? { ranked } : { ...setup, seed: undefined });
}

/** Creates a game for the player, without autopilot, with the same history up to `at`. */
export function fork(gridcade: Gridcade, { id, kind, clock }: AnyGame, at: number): Promise<AnyGame> {
  return gridcade.kind(kind).fork(id, clock === 'turn' ? { at } : { at, clock: 'realtime' });
}

export function stillOf(game: AnyGame): Moment {
  return momentOf({ ...game, events: [] }, game.board);
}

export function momentOf(frame: Omit<AnyFrame, 'gameId' | 'changes'>, board: readonly string[]): Moment {
  const { state, status, events, tick, timer, seats, mySeat, toMove, legalInputs, legalLabels } = frame;
  return {
    board,
    state,
    status,
    events,
    tick,
    timer,
    seats,
    mySeat,
    toMove,
    legalInputs,
    legalLabels,
    description: frame.description,
    jump: frame.board !== null,
  };
}
