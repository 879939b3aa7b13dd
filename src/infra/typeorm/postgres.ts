import { DataSource, type DataSourceOptions, type EntityManager, type QueryRunner } from 'typeorm';
import { OperatorError } from '../operator-error.js';
import type { StorageUser } from '../storage.js';
import { type Database, StaleCommit, type Statement } from './database.js';
import { ENTITIES } from './entities.js';
import { checkIsOurs } from './inspect.js';
import { MIGRATIONS } from './migrations/index.js';

/** Advisory locks, under a number of our own. */
const LOCK = { space: 0x67726964, serving: 1, preparing: 2 };
const DIVISION_BY_ZERO = '22012';
const RELOCK_MS = 1000;

export function postgresOptions(url: string): DataSourceOptions {
  return {
    type: 'postgres',
    url,
    entities: ENTITIES,
    migrations: MIGRATIONS,
    synchronize: false,
    installExtensions: false,
    applicationName: 'gridcade',
    connectTimeoutMS: 5000,
    // An idle connection that breaks is simply replaced; a query that needed it reports its own failure.
    poolErrorHandler: () => undefined,
    // A node that freezes inside a transaction must not keep its locks for as long as its lease.
    extra: { idle_in_transaction_session_timeout: 5000, keepAlive: true },
  };
}

class PostgresDatabase implements Database {
  readonly jsonElements = 'jsonb_array_elements($1::jsonb)';
  readonly reader: EntityManager;
  private serving: QueryRunner | undefined;
  private relocking: NodeJS.Timeout | undefined;

  constructor(private readonly source: DataSource) {
    this.reader = source.manager;
  }

  async write(statements: (runner: QueryRunner) => Promise<unknown>): Promise<void> {
    await this.source.transaction(({ queryRunner }) => statements(queryRunner as QueryRunner));
  }

  /** One statement with no transaction around it, so that a node which freezes holds no game's row. */
  async writeAll(statements: readonly Statement[]): Promise<void> {
    const parts = statements.map(
      ({ sql }, i) => `s${i} AS (${sql.replace('$1', () => `$${i + 1}`)} RETURNING 1)`,
    );
    const fences = statements.flatMap(({ mustAffect }, i) =>
      mustAffect ? `(SELECT count(*) FROM s${i}) = ${mustAffect}` : [],
    );
    try {
      // Plain SQL can abort a statement only by failing, so a missed fence divides by zero.
      await this.reader.query(
        `WITH ${parts.join(', ')} SELECT 1 / (${fences.join(' AND ') || 'true'})::int`,
        statements.map(({ rows }) => rows),
      );
    } catch (error) {
      throw (error as { code?: string }).code === DIVISION_BY_ZERO ? new StaleCommit() : error;
    }
  }

  async alone(work: () => Promise<unknown>): Promise<void> {
    const runner = this.source.createQueryRunner();
    try {
      await runner.query('SELECT pg_advisory_lock($1, $2)', [LOCK.space, LOCK.preparing]);
      await work().finally(() =>
        runner.query('SELECT pg_advisory_unlock($1, $2)', [LOCK.space, LOCK.preparing]),
      );
    } finally {
      await runner.release();
    }
  }

  /** The nodes of a cluster share the lock, and a single server has it alone. It is taken again after a restart. */
  async lockFor(user: 'server' | 'node'): Promise<void> {
    const lock = async (): Promise<void> => {
      const runner = (this.serving = this.source.createQueryRunner());
      const take = `SELECT pg_try_advisory_lock${user === 'node' ? '_shared' : ''}($1, $2) AS locked`;
      try {
        const [row] = (await runner.query(take, [LOCK.space, LOCK.serving])) as { locked: boolean }[];
        if (!row?.locked)
          throw new Error('another Gridcade server is using it. To run several, set NATS_URL on all');
      } catch (error) {
        await runner.release();
        throw error;
      }
    };
    await lock();
    this.relocking = setInterval(
      () => this.serving?.isReleased && void lock().catch(() => undefined),
      RELOCK_MS,
    ).unref();
  }

  async close(): Promise<void> {
    clearInterval(this.relocking);
    await this.source.destroy();
  }
}

export async function openPostgres(url: string, user: StorageUser): Promise<Database> {
  const source = new DataSource(postgresOptions(url));
  const database = new PostgresDatabase(source);
  try {
    await source.initialize();
    if (user !== 'tool') await database.lockFor(user);
    await database.alone(async () => {
      const rows = await source.query<{ name: string }[]>(
        'SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()',
      );
      await checkIsOurs(
        source,
        rows.map(({ name }) => name),
      );
      await source.runMigrations({ transaction: 'all' });
    });
    return database;
  } catch (error) {
    if (source.isInitialized) await database.close();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new OperatorError(`Cannot open the database ${withoutSecrets(url)}: ${message || (code ?? '')}`, {
      cause: error,
    });
  }
}

/** A database's URL, fit for a log. */
export function withoutSecrets(url: string): string {
  return url.startsWith('postgres') ? url.replace(/\/\/.*@/, '//').replace(/\?.*/, '') : url;
}
