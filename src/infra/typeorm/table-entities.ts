import { EntitySchema } from 'typeorm';
import type { Rating, RatingChange } from '../../domain/features/rankings/ratings.js';
import { boolean, columns, integer, large, ownedBy, primary, text, time } from './column-types.js';

/** Of a game that has begun and is not over. */
export const UNDER_WAY = "status IN ('playing', 'paused')";

export interface SeatRow {
  readonly playerId: string;
  readonly gameId: string;
}

export interface RatingRow extends Rating {
  readonly rating: number;
  /** As its player is, so that the index alone gives the list. */
  readonly banned: boolean;
}

/** Finds a player's games of several seats. Who sits where is in the game's own row. */
export const SeatEntity = new EntitySchema<SeatRow>({
  name: 'seats',
  withoutRowid: true,
  columns: columns({
    playerId: primary(ownedBy('players', 'seats_player')),
    gameId: primary(ownedBy('games', 'seats_game')),
  }),
  indices: [{ name: 'seats_of_game', columns: ['gameId'] }],
});

export const RatingEntity = new EntitySchema<RatingRow>({
  name: 'ratings',
  columns: columns({
    playerId: primary(ownedBy('players', 'ratings_player')),
    kind: primary(text),
    mu: large,
    sigma: large,
    rating: integer,
    games: integer,
    banned: { ...boolean, default: false },
  }),
  indices: [{ name: 'ratings_in_order', columns: ['kind', 'banned', 'rating', 'playerId'] }],
});

export const RatingChangeEntity = new EntitySchema<RatingChange>({
  name: 'rating_changes',
  columns: columns({
    playerId: primary(ownedBy('players', 'rating_changes_player')),
    gameId: primary(text),
    kind: text,
    mu: large,
    sigma: large,
  }),
  indices: [{ name: 'rating_changes_of_game', columns: ['gameId'] }],
});

/** One row: when a server was last known to be up, and how long all have ever been down. */
export const UptimeEntity = new EntitySchema<{ id: number; seenAt: number; downMs: number }>({
  name: 'uptime',
  columns: columns({ id: primary(integer), seenAt: time, downMs: large }),
});
