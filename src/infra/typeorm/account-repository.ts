import { type EntityManager, type EntitySchema, In, MoreThan } from 'typeorm';
import {
  AccountResources,
  type Link,
  type Pair,
  type Parties,
  type Sections,
} from '../../domain/features/accounts/account-resources.js';
import { paged } from '../../domain/features/accounts/rows.js';
import { sectionsOf } from '../../domain/features/accounts/sections.js';
import type { AuditEntry } from '../../domain/features/admin/audit.js';
import type { Receipt } from '../../domain/features/receipts.js';
import type { KindStorage } from '../kind-storage.js';
import { LinkEntity } from './account-entities.js';
import { AuditEntity } from './admin-entities.js';
import { AttemptEntity } from './daily-entities.js';
import { queryNamed, type Database } from './database.js';
import { DeliverySeatEntity } from './delivery-entities.js';
import { IS_GUEST, PlayerEntity, ReceiptEntity, RUNNING, UNDECIDED } from './entities.js';
import { reassignRows, type PlayersTable } from './reassign-rows.js';
import { insertReceipt } from './receipt-repository.js';
import { moveResults } from './result-changes.js';
import { BestEntity, ResultEntity } from './result-entities.js';
import { RatingChangeEntity, RatingEntity } from './table-entities.js';

/** No index has a player's rows in the order of their keys, so each page passes over them all, and is large. */
const ROWS_PER_PAGE = 2000;

const seatsOf = (player: string): string => `SELECT game_id FROM seats WHERE player_id = ${player}`;
const gamesOf = (player: string): string =>
  `SELECT id FROM games WHERE player_id = ${player} UNION ${seatsOf(player)}`;
const SHARED = `id IN (${seatsOf(':guestId')} INTERSECT ${seatsOf(':playerId')})`;

const seating = (replacement: string): string =>
  `seating = replace(seating, '"' || :guestId || '"', ${replacement})`;
const RESEAT = `${seating(`'"' || :playerId || '"'`)}, commits = commits + 1`;

const PLAYERS_TABLES: readonly PlayersTable[] = [
  { table: 'games', key: 'id', set: RESEAT },
  { table: 'seats', key: 'game_id' },
  { table: 'receipts', key: 'key' },
  { table: 'delivery_seats', key: 'delivery_id' },
];

export class AccountRepository extends AccountResources {
  constructor(
    private readonly database: Database,
    private readonly kinds: readonly KindStorage[],
  ) {
    super();
  }

  /** By id, since a game that is played meanwhile changes its place in any other order. */
  gameIds(playerId: string): AsyncIterable<string> {
    const sql = `SELECT id FROM games WHERE player_id = :playerId AND id > :after
      UNION ${seatsOf(':playerId')} AND game_id > :after ORDER BY 1 LIMIT ${ROWS_PER_PAGE}`;
    return paged<string>((after = '') => this.ids(sql, { playerId, after }));
  }

  runningGameIds(playerId: string): Promise<string[]> {
    const isTheirs = `player_id = :playerId OR id IN (${seatsOf(':playerId')})`;
    return this.ids(`SELECT id FROM games WHERE ${RUNNING} AND (${isTheirs})`, { playerId });
  }

  sections(playerId: string): Sections {
    const shared = sectionsOf({
      links: this.rowsOf(LinkEntity, playerId),
      bests: this.rowsOf(BestEntity, playerId),
      results: this.rowsOf(ResultEntity, playerId),
      dailyAttempts: this.rowsOf(AttemptEntity, playerId),
      ratings: this.rowsOf(RatingEntity, playerId),
      ratingChanges: this.rowsOf(RatingChangeEntity, playerId),
      deliverySeats: this.rowsOf(DeliverySeatEntity, playerId),
      audit: paged<AuditEntry>((last) =>
        this.database.reader.find(AuditEntity, {
          where: { target: playerId, id: MoreThan(last?.id ?? '') },
          order: { id: 'ASC' },
          take: ROWS_PER_PAGE,
        }),
      ),
      receipts: this.rowsOf(ReceiptEntity, playerId, ['createdAt']),
    });
    return this.kinds.reduce((all, kind) => ({ ...all, ...kind.sections(this.database, playerId) }), shared);
  }

  parties(pair: Pair): Promise<Parties> {
    return partiesIn(this.database.reader, pair);
  }

  link(link: Link, check: (parties: Parties) => void, receipt: Receipt | null): Promise<void> {
    const { forUpdate } = this.database;
    return this.database.write(async (runner) => {
      const { manager } = runner;
      const run = (sql: string): Promise<unknown> => queryNamed(manager, sql, link);
      // Games before players, as a commit takes them.
      await run(`SELECT 1 FROM games WHERE id IN (${gamesOf(':guestId')}) AND ${UNDECIDED} ${forUpdate}`);
      await run(`SELECT 1 FROM players WHERE id IN (:guestId, :playerId) ORDER BY id ${forUpdate}`);
      check(await partiesIn(manager, link));

      await moveResults(this.database, manager, link.guestId, link.playerId);
      // Nobody has two seats. Where they played each other, the guest's is left as a deleted player's is.
      await run(`UPDATE games SET ${seating("'null'")} WHERE ${SHARED}`);
      await run(`UPDATE games SET ${RESEAT} WHERE id IN (${seatsOf(':guestId')}) AND player_id <> :guestId`);
      for (const table of [...PLAYERS_TABLES, ...this.kinds.flatMap(({ playersTables }) => playersTables)])
        await reassignRows(manager, table, link);
      await manager.delete(PlayerEntity, { id: link.guestId });
      await manager.insert(LinkEntity, link);
      if (receipt) await manager.delete(ReceiptEntity, { playerId: link.playerId, key: receipt.key });
      await insertReceipt(runner, receipt);
    });
  }

  async linkOf(guestId: string): Promise<Link | undefined> {
    return (await this.database.reader.findOneBy(LinkEntity, { guestId })) ?? undefined;
  }

  /** Takes its rows in the order in which a link does, so that neither waits for the other for ever. */
  noteSeen(guestIds: readonly string[], seenAt: number): Promise<void> {
    const lock = `SELECT 1 FROM players WHERE id IN (:...guestIds) ORDER BY id ${this.database.forUpdate}`;
    return this.database.write(async ({ manager }) => {
      await queryNamed(manager, lock, { guestIds });
      await manager.update(PlayerEntity, { id: In(guestIds) }, { seenAt });
    });
  }

  unseenGuests(time: number | null, limit: number): Promise<string[]> {
    const unseen = time === null ? 'seen_at IS NULL' : 'seen_at < :time';
    const sql = `SELECT id FROM players WHERE ${IS_GUEST} AND ${unseen} ORDER BY seen_at LIMIT :limit`;
    return this.ids(sql, { time, limit });
  }

  private async ids(sql: string, parameters: object): Promise<string[]> {
    return (await queryNamed<{ id: string }>(this.database.reader, sql, parameters)).map(({ id }) => id);
  }

  /** In the order of their keys, with those and the columns of `only`, or else with all. */
  private rowsOf<Row extends { readonly playerId: string }>(
    entity: EntitySchema<Row>,
    playerId: string,
    only?: readonly (keyof Row & string)[],
  ): AsyncIterable<Row> {
    const { reader } = this.database;
    const { primaryColumns, columns } = reader.connection.getMetadata(entity);
    const keys = primaryColumns.map(({ propertyName }) => propertyName);
    const properties = only ? [...keys, ...only] : columns.map(({ propertyName }) => propertyName);
    const ofRow = keys.map((key) => `it.${key}`);
    const afterLast = `(${ofRow.join(', ')}) > (${keys.map((key) => `:${key}`).join(', ')})`;
    return paged<Row>((last) => {
      const page = reader.createQueryBuilder(entity, 'it').select([]).limit(ROWS_PER_PAGE);
      for (const property of properties) page.addSelect(`it.${property}`, property);
      for (const column of ofRow) page.addOrderBy(column);
      page.where('it.playerId = :playerId', { playerId });
      return (last ? page.andWhere(afterLast, last) : page).getRawMany<Row>();
    });
  }
}

async function partiesIn(manager: EntityManager, pair: Pair): Promise<Parties> {
  const players = await manager.findBy(PlayerEntity, { id: In([pair.guestId, pair.playerId]) });
  const shared = await queryNamed(
    manager,
    `SELECT 1 FROM games WHERE ${SHARED} AND ${UNDECIDED} LIMIT 1`,
    pair,
  );
  return {
    guest: players.find(({ id }) => id === pair.guestId),
    account: players.find(({ id }) => id === pair.playerId),
    shareUndecidedGame: shared.length > 0,
  };
}
