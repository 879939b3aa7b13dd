import type { Seat } from 'gridcade/client';

const LIST = new Intl.ListFormat('en');

const DEPARTURES: Record<NonNullable<Seat['leftReason']>, string> = {
  left: 'left',
  timeout: 'ran out of time',
  absent: 'stayed away too long',
};

/** Whether a seat of a waiting game is free. */
export function isFree({ player, bot }: Seat): boolean {
  return player === null && !bot;
}

/** Whether its player has neither left nor got a result yet. */
export function isContending({ left, outcome }: Seat): boolean {
  return !left && outcome === null;
}

/** Whether the game misses a player who does not have it open. Only a stream tells this. */
export function isDisconnected(seat: Seat): boolean {
  return seat.player !== null && !seat.connected && isContending(seat);
}

/** Returns the name of a seat that is not free. The arcade names seats in no other way. */
export function nameOf({ player, bot, left, seat }: Seat): string {
  return player?.name ?? (bot && !left ? `Bot ${seat + 1}` : 'A former player');
}

export function namesOf(seats: readonly Seat[]): string {
  return LIST.format(seats.map(nameOf));
}

export function teamOf({ team }: Seat): string | false {
  return team !== null && `team ${team + 1}`;
}

/** Returns how a seat left, in words that follow a name or "You". A game that hides its turns gives no reason. */
export function departureOf({ left, leftReason }: Seat): string | false {
  return left && (leftReason ? DEPARTURES[leftReason] : 'dropped out');
}
