import type { AnyGame, Gridcade, WaitingMatch } from 'gridcade/client';
import type { Visit } from '../shell/screen.js';
import type { Preferences } from './preferences.js';

/** What players must agree on to be matched. */
export type Terms = Omit<WaitingMatch, 'players'>;

/** The game that a player wants. */
export interface GameRequest extends Preferences {
  readonly kind: string;
  readonly seats: number;
  readonly setup: object;
  readonly bots?: number;
}

/** Asks for a match, and goes to its screen. */
export async function enterMatch({ shell, signal }: Visit, request: GameRequest): Promise<void> {
  const { kind, setup, seats, ranked, turnSeconds } = request;
  const game = await shell.gridcade
    .kind(kind)
    .match(ranked ? { seats, ranked } : { ...setup, seats, turnSeconds });
  // The response can take seconds. Nobody should be paired with a player who has left meanwhile.
  if (signal.aborted && game.status === 'waiting') await freeSeat(shell.gridcade, game);
  else shell.play(game);
}

export function host(gridcade: Gridcade, request: GameRequest): Promise<AnyGame> {
  const { kind, setup, seats, bots, open, turnSeconds } = request;
  return gridcade.kind(kind).create({ ...setup, seats, bots, open, turnSeconds });
}

export function playBots(gridcade: Gridcade, request: GameRequest): Promise<AnyGame> {
  return host(gridcade, { ...request, open: false, bots: request.seats - 1 });
}

/** For a game in which the player has a seat, since only a match then has no invite. */
export function isMatch({ invite }: AnyGame): boolean {
  return invite === null;
}

/** Returns the request for a game with these terms, which a game or a waiting match may have. */
export function requestFor(kind: string, { seats, ranked, turnSeconds, setup }: Terms): GameRequest {
  return { kind, seats, ranked, turnSeconds: turnSeconds ?? undefined, setup: { ...setup } };
}

export function termsOf({ seats, ranked, turnSeconds, setup }: AnyGame): Terms {
  return { seats: seats.length, ranked, turnSeconds, setup };
}

/** The server refuses this if the game has changed since, so it never forfeits a game that has just begun. */
export function freeSeat(
  { api }: Gridcade,
  { id, revision }: Pick<AnyGame, 'id' | 'revision'>,
): Promise<unknown> {
  return api.leaveGame({ id, input: { expectedRevision: revision } });
}
