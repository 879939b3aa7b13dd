import type { Rulebook } from '../../domain/game/engine/rulebook.js';
import type { Database } from '../typeorm/database.js';
import { RUNNING } from '../typeorm/entities.js';
import { checkSameRelease, RELEASE } from '../typeorm/release.js';

/** Leases are kept in the database's time, so the nodes' clocks need not agree. */
const NOW_MS = 'extract(epoch FROM clock_timestamp())::float8 * 1000';
/** Games that were handed over longer ago than this have lost their players, and come back paused. */
const HANDOVER_MS = 10_000;

export interface GameLocation {
  readonly owner: string | null;
  /** What is left of the owner's lease: 0 if it is gone. */
  readonly leaseMs: number;
  readonly handedOver: boolean;
  readonly kind: string;
  readonly rulesVersion: number;
}

/** Who runs which game, as PostgreSQL has it. Every statement stands alone, so a frozen node holds no lock. */
export class Registry {
  constructor(private readonly database: Database) {}

  /** A node joins under a new id with each lease, which makes the id its epoch too. */
  async join(node: string, leaseMs: number): Promise<void> {
    const insert = `INSERT INTO nodes (id, lease_until, handed_over, release)
      SELECT $1, ${NOW_MS} + $2, false, release FROM installation WHERE release = $3`;
    if (await this.changesAnyRow(insert, node, leaseMs, RELEASE)) return;
    // Another release has taken over while this node was frozen or cut off.
    await checkSameRelease(this.database.reader);
    throw new Error('Another release was using the database');
  }

  /** Returns false if the lease has expired, which is final. */
  async renew(node: string, leaseMs: number): Promise<boolean> {
    const renewal = `UPDATE nodes SET lease_until = ${NOW_MS} + $2 WHERE id = $1 AND NOT handed_over AND lease_until > ${NOW_MS}`;
    return this.changesAnyRow(renewal, node, leaseMs);
  }

  async countNodes(): Promise<number> {
    const [row] = await this.database.reader.query<{ count: string }[]>(
      `SELECT count(*) FROM nodes WHERE lease_until > ${NOW_MS}`,
    );
    return Number(row?.count);
  }

  /** The nodes that have no more than this left of their lease, and have not handed their games over. */
  expiringWithin(leftMs: number): Promise<{ node: string; hasExpired: boolean }[]> {
    return this.query(
      `SELECT id AS node, lease_until <= ${NOW_MS} AS "hasExpired" FROM nodes
       WHERE NOT handed_over AND lease_until <= ${NOW_MS} + $1`,
      leftMs,
    );
  }

  /** Ends such a node's lease now. Returns false if it has been renewed or ended meanwhile. */
  evict(node: string, leftMs: number): Promise<boolean> {
    const eviction = `UPDATE nodes SET lease_until = ${NOW_MS} WHERE id = $1 AND lease_until > ${NOW_MS} AND lease_until <= ${NOW_MS} + $2`;
    return this.changesAnyRow(eviction, node, leftMs);
  }

  async leave(node: string, handedOver: boolean): Promise<void> {
    await this.query(
      `UPDATE nodes SET lease_until = LEAST(lease_until, ${NOW_MS}), handed_over = $2 WHERE id = $1`,
      node,
      handedOver,
    );
  }

  async find(gameId: string): Promise<GameLocation | undefined> {
    const [row] = await this.query<GameLocation>(
      `SELECT owner, kind, rules_version AS "rulesVersion",
         GREATEST(lease_until - ${NOW_MS}, 0)::float8 AS "leaseMs",
         COALESCE(handed_over AND lease_until > ${NOW_MS} - ${HANDOVER_MS}, false) AS "handedOver"
       FROM games LEFT JOIN nodes ON nodes.id = games.owner WHERE games.id = $1`,
      gameId,
    );
    return row;
  }

  /** Of nodes that race for a game, one finds it still with its dead owner. From then on that owner's writes fail. */
  claim(gameId: string, from: string | null, node: string): Promise<boolean> {
    return this.changesAnyRow(
      'UPDATE games SET owner = $3 WHERE id = $1 AND owner IS NOT DISTINCT FROM $2',
      gameId,
      from,
      node,
    );
  }

  /** Some running games whose node is gone, in random order so that the nodes that take them over share them. */
  async orphans(rulebook: Rulebook, limit: number): Promise<string[]> {
    const dead = await this.query<{ id: string }>(`SELECT id FROM nodes WHERE lease_until <= ${NOW_MS}`);
    if (dead.length === 0) return [];
    const rows = await this.query<{ id: string }>(
      `SELECT id FROM games WHERE ${RUNNING} AND owner = ANY($1) AND kind || '/' || rules_version = ANY($2) ORDER BY random() LIMIT $3`,
      dead.map(({ id }) => id),
      rulebook.all.map(({ id }) => id),
      limit,
    );
    if (rows.length === 0) await this.forgetDeadNodes();
    return rows.map(({ id }) => id);
  }

  /** For a database that a single server used last. */
  async pauseOwnerless(): Promise<void> {
    await this.query(
      `UPDATE games SET status = 'paused', pause_reason = 'restart' WHERE ${RUNNING} AND owner IS NULL`,
    );
  }

  private async forgetDeadNodes(): Promise<void> {
    await this.query(
      `DELETE FROM nodes WHERE lease_until < ${NOW_MS} - ${HANDOVER_MS}
         AND NOT EXISTS (SELECT FROM games WHERE ${RUNNING} AND owner = nodes.id)`,
    );
  }

  private async changesAnyRow(sql: string, ...parameters: unknown[]): Promise<boolean> {
    return (
      (await this.query(`WITH changed AS (${sql} RETURNING 1) SELECT * FROM changed`, ...parameters)).length >
      0
    );
  }

  private query<Row>(sql: string, ...parameters: unknown[]): Promise<Row[]> {
    return this.database.reader.query(sql, parameters);
  }
}
