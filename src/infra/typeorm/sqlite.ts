import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { DataSource, type DataSourceOptions, type EntityManager, type QueryRunner } from 'typeorm';
import { OperatorError } from '../operator-error.js';
import type { Database } from './database.js';
import { ENTITIES } from './entities.js';
import { MIGRATIONS } from './migrations/index.js';

/** The only place that names the driver. */
export function sqliteOptions(path: string): DataSourceOptions {
  return { type: 'sqlite', database: path, entities: ENTITIES, migrations: MIGRATIONS, synchronize: false };
}

/**
 * TypeORM gives a SQLite data source one connection, on which overlapping transactions would undo each other
 * and reads would see uncommitted rows. So writes take turns on one connection, and reads use another.
 */
class SqliteDatabase implements Database {
  readonly jsonElements = 'json_each($1)';
  readonly reader: EntityManager;
  private readonly runner: QueryRunner;
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly lock: DataSource,
    private readonly writer: DataSource,
    reader: DataSource,
  ) {
    this.reader = reader.manager;
    this.runner = writer.createQueryRunner();
  }

  write(statements: (runner: QueryRunner) => Promise<unknown>): Promise<void> {
    const writing = this.lastWrite.then(() => this.transact(statements));
    this.lastWrite = writing.catch(() => undefined);
    return writing;
  }

  async close(): Promise<void> {
    await this.lastWrite;
    for (const source of [this.reader.connection, this.writer, this.lock]) await source.destroy();
  }

  /** Not TypeORM's transaction: that loses count when SQLite rolls back by itself, as on a full disk. */
  private async transact(statements: (runner: QueryRunner) => Promise<unknown>): Promise<void> {
    try {
      await this.runner.query('BEGIN IMMEDIATE');
      await statements(this.runner);
      await this.runner.query('COMMIT');
    } catch (error) {
      await this.runner.query('ROLLBACK').catch(() => undefined);
      throw error;
    }
  }
}

export async function openSqlite(path: string): Promise<Database> {
  const opened: DataSource[] = [];
  const connect = async (file: string, ...statements: string[]): Promise<DataSource> => {
    const source = await new DataSource(sqliteOptions(file)).initialize();
    opened.unshift(source);
    for (const statement of statements) await source.query(statement);
    return source;
  };
  try {
    await mkdir(dirname(path), { recursive: true });
    // The system releases this lock however the process ends. Locking the database itself would shut out our reader.
    const lock = await connect(`${path}.lock`, 'PRAGMA journal_mode = OFF', 'BEGIN EXCLUSIVE');
    const writer = await connect(path, 'PRAGMA journal_mode = WAL', 'PRAGMA synchronous = FULL');
    await writer.runMigrations({ transaction: 'all' });
    return new SqliteDatabase(lock, writer, await connect(path, 'PRAGMA query_only = ON'));
  } catch (error) {
    for (const source of opened) await source.destroy();
    const cause = (error as Error).message;
    const reason = cause.includes('SQLITE_BUSY') ? 'another Gridcade server is using it' : cause;
    throw new OperatorError(`Cannot open the database ${path}: ${reason}`, { cause: error });
  }
}
