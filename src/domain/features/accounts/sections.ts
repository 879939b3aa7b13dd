import type { Result } from '../../game/engine/result.js';
import type { AuditEntry } from '../admin/audit.js';
import { dateOf } from '../daily/calendar.js';
import { type Rating, type RatingChange, ratingOf } from '../rankings/ratings.js';
import type { Receipt } from '../receipts.js';
import type { Link, Sections } from './account-resources.js';
import { isoTime, mapped } from './rows.js';

type Rows<Row> = AsyncIterable<Row> | Iterable<Row>;

/** One player's rows in the tables that all kinds share. */
export interface SharedRows {
  readonly links: Rows<Link>;
  readonly bests: Rows<Result>;
  readonly results: Rows<Result & { readonly gameId: string; readonly at: number }>;
  readonly dailyAttempts: Rows<{
    readonly kind: string;
    readonly day: number;
    readonly gameId: string;
    readonly streak: number;
  }>;
  readonly ratings: Rows<Rating>;
  readonly ratingChanges: Rows<RatingChange>;
  readonly deliverySeats: Rows<{ readonly deliveryId: string; readonly seat: number }>;
  readonly audit: Rows<Pick<AuditEntry, 'action' | 'at'>>;
  readonly receipts: Rows<Pick<Receipt, 'key' | 'createdAt'>>;
}

/**
 * Each field is named here, so that none is exported by accident. A receipt, for one, may hold enough to rebuild a
 * token.
 */
export function sectionsOf({
  links,
  bests,
  results,
  dailyAttempts,
  ratings,
  ratingChanges,
  deliverySeats,
  audit,
  receipts,
}: SharedRows): Sections {
  const resultOf = ({ leaderboard, first, second }: Result): Result => ({ leaderboard, first, second });
  return {
    linkedGuests: mapped(links, ({ guestId, at }) => ({ id: guestId, at: isoTime(at) })),
    bests: mapped(bests, resultOf),
    results: mapped(results, (row) => ({ gameId: row.gameId, ...resultOf(row), at: isoTime(row.at) })),
    dailyAttempts: mapped(dailyAttempts, ({ kind, day, gameId, streak }) => ({
      kind,
      date: dateOf(day),
      gameId,
      streak,
    })),
    ratings: mapped(ratings, (row) => {
      const { kind, games, mu, sigma } = row;
      return { kind, rating: ratingOf(row), games, mu, sigma };
    }),
    ratingChanges: mapped(ratingChanges, ({ gameId, kind, mu, sigma }) => ({ gameId, kind, mu, sigma })),
    webhooks: mapped(deliverySeats, ({ deliveryId, seat }) => ({ id: deliveryId, seat })),
    adminActions: mapped(audit, ({ action, at }) => ({ action, at: isoTime(at) })),
    idempotencyKeys: mapped(receipts, ({ key, createdAt }) => ({ key, at: isoTime(createdAt) })),
  };
}
