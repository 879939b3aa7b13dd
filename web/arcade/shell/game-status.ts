import type { AnyGame, GameStatus } from 'gridcade/client';
import { nameOf } from '../together/seats.js';

const STATUSES: Record<GameStatus, string> = {
  waiting: 'waiting for players',
  playing: 'under way',
  paused: 'paused',
  won: 'won',
  lost: 'lost',
  drawn: 'drawn',
  finished: 'finished',
  aborted: 'called off',
};

/** Returns a game's status for its viewer, in a word or two. */
export function statusTextOf({ status, seats, mySeat, toMove }: AnyGame): string {
  if (mySeat === null || seats.length === 1) return STATUSES[status];
  if (status === 'playing' && toMove.includes(mySeat)) return 'your turn';
  return seats[mySeat]?.outcome ?? STATUSES[status];
}

/** Names the players of the other seats, if there are any. */
export function opponentsOf({ seats, mySeat, player }: AnyGame): string | false {
  const others = seats.filter((it) => (it.player ?? it.bot) && it.seat !== mySeat);
  const names = others.filter((it) => mySeat !== null || it.player?.id !== player.id).map(nameOf);
  return names.length > 0 && `with ${names.join(', ')}`;
}
