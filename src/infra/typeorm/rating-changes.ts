import type { EntityManager } from 'typeorm';
import type { Pair } from '../../domain/features/accounts/account-resources.js';
import type { Commit } from '../../domain/features/game-resources.js';
import {
  type Rating,
  type RatingChange,
  ratingOf,
  ratingsAfter,
  ratingWithout,
} from '../../domain/features/rankings/ratings.js';
import { type Seating, withSeatOf } from '../../domain/game/seating.js';
import { bulkInsert } from './bulk.js';
import { queryNamed, type Database } from './database.js';
import { GameEntity } from './entities.js';
import { reassignRows } from './reassign-rows.js';
import { RatingChangeEntity, RatingEntity, UNDER_WAY } from './table-entities.js';

// Each function is a part of its caller's transaction. A rating is changed only while its player is locked.

const OVERWRITE = `ON CONFLICT (player_id, kind) DO UPDATE
  SET mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating, games = excluded.games`;

export async function rateGames(
  database: Database,
  manager: EntityManager,
  commits: readonly Commit[],
): Promise<void> {
  const ids = commits.flatMap(({ placings }) => placings.flat().flatMap(({ playerId }) => playerId ?? []));
  if (ids.length === 0) return;
  const bans = await lockPlayers(database, manager, ids);
  // A statement of its own, so that it sees what the last holder of those locks wrote.
  const current = await queryNamed<Rating>(
    manager,
    'SELECT player_id AS "playerId", kind, mu, sigma, games FROM ratings WHERE player_id IN (:...ids)',
    { ids },
  );
  const { ratings, changes } = ratingsAfter(commits, current);
  // A player who has been deleted meanwhile must not keep the others' game from ending.
  const changed = ratings.flatMap((rating) => {
    const banned = bans.get(rating.playerId);
    return banned === undefined ? [] : { ...rating, rating: ratingOf(rating), banned };
  });
  for (const { sql, rows } of [
    bulkInsert(database, RatingEntity, OVERWRITE).for(changed),
    bulkInsert(database, RatingChangeEntity).for(changes.filter(({ playerId }) => bans.has(playerId))),
  ])
    await manager.query(sql, [rows]);
}

/** Selects the rating changes of games that are over. One who leaves is rated early, and a game is struck only as a whole. */
export const FINAL_CHANGES = `rating_changes WHERE NOT EXISTS (SELECT 1 FROM games WHERE id = game_id AND ${UNDER_WAY})`;

/** Takes back what a game did to ratings, and returns whether there was anything to take back. */
export async function strikeRatings(
  database: Database,
  manager: EntityManager,
  gameId: string,
): Promise<boolean> {
  const changes = await lockChanges(database, manager, gameId);
  for (const change of changes) {
    const slot = { playerId: change.playerId, kind: change.kind };
    const rating = ratingWithout(await manager.findOneByOrFail(RatingEntity, slot), change);
    const { mu, sigma, games } = rating;
    if (games === 0) await manager.delete(RatingEntity, slot);
    else await manager.update(RatingEntity, slot, { mu, sigma, games, rating: ratingOf(rating) });
    await manager.delete(RatingChangeEntity, { playerId: change.playerId, gameId });
  }
  return changes.length > 0;
}

/** Returns a game's changes once their players are locked. Until then another strike may take them, or a link move them. */
async function lockChanges(
  database: Database,
  manager: EntityManager,
  gameId: string,
  locked: readonly string[] = [],
): Promise<RatingChange[]> {
  const changes = await queryNamed<RatingChange>(
    manager,
    `SELECT player_id AS "playerId", game_id AS "gameId", kind, mu, sigma FROM ${FINAL_CHANGES} AND game_id = :gameId`,
    { gameId },
  );
  const ids = changes.map(({ playerId }) => playerId);
  if (ids.every((id) => locked.includes(id))) return changes;
  await lockPlayers(database, manager, ids);
  return lockChanges(database, manager, gameId, ids);
}

/** Returns whether each player who still exists is banned. */
async function lockPlayers(
  database: Database,
  manager: EntityManager,
  ids: readonly string[],
): Promise<Map<string, boolean>> {
  // In one order on every node, so that two batches never wait for each other's rows.
  const players = await queryNamed<{ id: string; banned: boolean | number }>(
    manager,
    `SELECT id, banned FROM players WHERE id IN (:...ids) ORDER BY id ${database.forNoKeyUpdate}`,
    { ids },
  );
  return new Map(players.map(({ id, banned }) => [id, Boolean(banned)]));
}

function rankedGamesOf(player: string): string {
  return `games WHERE id IN (SELECT game_id FROM seats WHERE player_id = ${player}) AND ranked AND ${UNDER_WAY}`;
}

/**
 * In a kind where the account has a rating or a ranked game under way, the guest's rating and games count for nothing.
 * Otherwise a player could start each game as a new guest, and link only the guests that are winning.
 */
export async function moveRatings(manager: EntityManager, pair: Pair): Promise<void> {
  const ownKinds = `SELECT kind FROM ratings WHERE player_id = :playerId UNION SELECT kind FROM ${rankedGamesOf(':playerId')}`;
  const uncounted = await queryNamed<{ id: string; seating: string }>(
    manager,
    `SELECT id, seating FROM ${rankedGamesOf(':guestId')} AND kind IN (${ownKinds})`,
    pair,
  );
  for (const { id, seating } of uncounted) {
    const changed = withSeatOf(JSON.parse(seating) as Seating, pair.guestId, { unrated: true });
    await manager.update(GameEntity, { id }, { seating: JSON.stringify(changed) });
  }
  for (const table of ['rating_changes', 'ratings'])
    await queryNamed(
      manager,
      `DELETE FROM ${table} WHERE player_id = :guestId AND kind IN (${ownKinds})`,
      pair,
    );
  await reassignRows(manager, { table: 'rating_changes', key: 'game_id' }, pair);
  await manager.update(RatingEntity, { playerId: pair.guestId }, { playerId: pair.playerId });
}
