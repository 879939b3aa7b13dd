import { In, type ObjectLiteral, type SelectQueryBuilder } from 'typeorm';
import {
  AdminResources,
  type NamePlace,
  type NewestGames,
  type PlayerEdit,
} from '../../domain/features/admin/admin-resources.js';
import type { AuditEntry } from '../../domain/features/admin/audit.js';
import { compareNames } from '../../domain/features/admin/find-players.js';
import type { TimeCursor } from '../../domain/features/page.js';
import type { PlayerRecord } from '../../domain/features/player-resources.js';
import { AuditEntity } from './admin-entities.js';
import { type Database, lockPlayer, queryNamed } from './database.js';
import { GameEntity, IS_SERVED, PlayerEntity, RUNNING, UNDECIDED } from './entities.js';
import { FINAL_CHANGES, strikeRatings } from './rating-changes.js';
import { setBanned, strikeResults } from './result-changes.js';

const LAST_CODE_POINT = '\u{10FFFF}';

export class AdminRepository extends AdminResources {
  /** Spelt as in the index `players_by_name`. */
  private readonly folded: string;

  constructor(private readonly database: Database) {
    super();
    const isPostgres = database.reader.connection.options.type === 'postgres';
    this.folded = isPostgres ? 'lower(name COLLATE "C")' : 'name COLLATE NOCASE';
  }

  /** A range rather than LIKE, so no character has a meaning, and both databases read it from the index. */
  playersNamed(prefix: string, after: NamePlace | undefined, limit: number): Promise<PlayerRecord[]> {
    const { folded } = this;
    const from = after && compareNames(after.folded, prefix) >= 0 ? after : { folded: prefix, id: '' };
    return this.database.reader
      .createQueryBuilder(PlayerEntity, 'player')
      .where(`${folded} >= :folded AND ${folded} < :end AND (${folded}, id) > (:folded, :id)`, {
        ...from,
        end: prefix + LAST_CODE_POINT,
      })
      .orderBy(folded)
      .addOrderBy('player.id')
      .limit(limit)
      .getMany();
  }

  editPlayer(id: string, { name, banned }: PlayerEdit): Promise<void> {
    return this.database.write(async ({ manager }) => {
      await lockPlayer(this.database, manager, id);
      const player = await manager.findOneBy(PlayerEntity, { id });
      if (!player) return;
      if (banned && banned.to !== player.banned) {
        await setBanned(this.database, manager, id, banned.to);
        await manager.insert(AuditEntity, banned.audit);
      }
      if (name && name.to !== player.name) {
        await manager.update(PlayerEntity, { id }, { name: name.to });
        await manager.insert(AuditEntity, name.audit);
      }
    });
  }

  async undecidedTablesOf(playerId: string): Promise<string[]> {
    const games = await this.games(undefined)
      .where('game.id IN (SELECT game_id FROM seats WHERE player_id = :playerId)', { playerId })
      .andWhere(UNDECIDED)
      .orderBy()
      .getRawMany<TimeCursor>();
    return games.map(({ id }) => id);
  }

  newestGames({ served, statuses, after, through, limit }: NewestGames): Promise<TimeCursor[]> {
    const query = this.games(after).andWhere(IS_SERVED, { served });
    if (statuses) query.andWhere('game.status IN (:...statuses)', { statuses });
    if (through)
      query.andWhere('(game.created_at, game.id) >= (:lastAt, :lastId)', {
        lastAt: through.at,
        lastId: through.id,
      });
    return query.limit(limit).getRawMany();
  }

  placeOfGame(after: TimeCursor | undefined, count: number): Promise<TimeCursor | undefined> {
    return this.games(after)
      .offset(count - 1)
      .limit(1)
      .getRawOne();
  }

  async countRunningGames(): Promise<number> {
    const [row] = await this.database.reader.query<{ count: number | string }[]>(
      `SELECT count(*) AS count FROM games WHERE ${RUNNING}`,
    );
    return Number(row?.count);
  }

  async withResults(gameIds: readonly string[]): Promise<string[]> {
    if (gameIds.length === 0) return [];
    const games = await queryNamed<{ id: string }>(
      this.database.reader,
      `SELECT game_id AS id FROM results WHERE game_id IN (:...gameIds)
      UNION SELECT game_id FROM ${FINAL_CHANGES} AND game_id IN (:...gameIds)`,
      { gameIds },
    );
    return games.map(({ id }) => id);
  }

  async struck(gameIds: readonly string[]): Promise<string[]> {
    const strikes = await this.database.reader.findBy(AuditEntity, {
      action: 'strike_result',
      target: In(gameIds),
    });
    return strikes.map(({ target }) => target);
  }

  async strikeResult(gameId: string, audit: AuditEntry): Promise<boolean> {
    let struck = false;
    await this.database.write(async ({ manager }) => {
      const wasRated = await strikeRatings(this.database, manager, gameId);
      struck = (await strikeResults(this.database, manager, gameId)) || wasRated;
      if (struck) await manager.insert(AuditEntity, audit);
    });
    return struck;
  }

  auditLog(after: TimeCursor | undefined, limit: number): Promise<AuditEntry[]> {
    const query = this.database.reader.createQueryBuilder(AuditEntity, 'entry');
    if (after) query.where('(entry.at, entry.id) < (:at, :id)', after);
    return query.orderBy({ 'entry.at': 'DESC', 'entry.id': 'DESC' }).limit(limit).getMany();
  }

  private games(after: TimeCursor | undefined): SelectQueryBuilder<ObjectLiteral> {
    const query = this.database.reader
      .createQueryBuilder(GameEntity, 'game')
      .select('game.id', 'id')
      .addSelect('game.createdAt', 'at')
      .orderBy({ 'game.createdAt': 'DESC', 'game.id': 'DESC' });
    return after ? query.where('(game.created_at, game.id) < (:at, :id)', after) : query;
  }
}
