import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { DataSource, type EntityManager, type EntitySchema, type QueryRunner } from 'typeorm';
import { WriteConflict } from '../../domain/features/write-conflict.js';
import { OperatorError } from '../operator-error.js';
import { type Database, type DatabaseUser, StaleCommit, type Statement } from './database.js';
import { inspectFile, sqliteOptions, SET_BUSY_TIMEOUT } from './sqlite-file.js';
import { PreparedStatements } from './sqlite-statements.js';

/** The driver has one code for all constraints. */
const LOST_RACE =
  /SQLITE_CONSTRAINT: (FOREIGN KEY constraint failed|UNIQUE constraint failed: (receipts|daily_attempts)\.)/;

/**
 * TypeORM gives a SQLite data source one connection, on which overlapping transactions would undo each other
 * and reads would see uncommitted rows. So writes take turns on one connection, and reads use another.
 * A database in memory has no second connection, so there the reads wait in the same queue as the writes.
 */
class SqliteDatabase implements Database {
  readonly jsonElements = 'jsonb_each($1)';
  readonly forUpdate = '';
  readonly forUpdateSkipLocked = '';
  readonly forKeyShare = '';
  readonly forNoKeyUpdate = '';
  readonly reader: EntityManager;
  private lastTask: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly runner: QueryRunner,
    /** On the runner's connection. */
    private readonly prepared: PreparedStatements,
    /** The reader first, so that the writer, closing last, folds the write-ahead log into the file. */
    private readonly connections: readonly DataSource[],
    reader?: DataSource,
  ) {
    this.reader = reader?.manager ?? this.readerBetweenWrites();
  }

  /** The space keeps TypeORM from taking it for a statement with no rows. */
  returningRows(statement: string): string {
    return ` ${statement} RETURNING *`;
  }

  write(statements: (runner: QueryRunner) => Promise<unknown>): Promise<void> {
    return this.enqueue(() => this.transact(statements));
  }

  writeAll(
    statements: readonly Statement[],
    finish?: (manager: EntityManager) => Promise<void>,
  ): Promise<void> {
    return this.write(async ({ manager }) => {
      for (const { sql, rows, mustAffect } of statements) {
        const affected = await this.prepared.run(sql, [rows]);
        if (mustAffect && affected !== mustAffect) throw new StaleCommit();
      }
      await finish?.(manager);
    });
  }

  async alone(work: () => Promise<unknown>): Promise<void> {
    await work();
  }

  async close(): Promise<void> {
    await this.lastTask;
    await this.prepared.finalize();
    for (const source of this.connections) await source.destroy();
  }

  private enqueue<T>(task: () => Promise<T>): Promise<T> {
    const running = this.lastTask.then(task);
    this.lastTask = running.catch(() => undefined);
    return running;
  }

  private readerBetweenWrites(): EntityManager {
    const { runner } = this;
    const queued = Object.create(runner) as QueryRunner;
    queued.query = (...query: Parameters<QueryRunner['query']>) => this.enqueue(() => runner.query(...query));
    return runner.connection.createEntityManager(queued);
  }

  /** Not TypeORM's transaction: that loses count when SQLite rolls back by itself, as on a full disk. */
  private async transact(statements: (runner: QueryRunner) => Promise<unknown>): Promise<void> {
    try {
      await this.prepared.run('BEGIN IMMEDIATE');
      await statements(this.runner);
      await this.prepared.run('COMMIT');
    } catch (error) {
      await this.runner.query('ROLLBACK').catch(() => undefined);
      throw LOST_RACE.test(String(error)) ? new WriteConflict() : error;
    }
  }
}

/** Keeps everything until it is closed, and nothing after. */
export async function openSqliteInMemory(entities: EntitySchema[]): Promise<Database> {
  try {
    const source = await new DataSource(sqliteOptions(':memory:', { entities })).initialize();
    await source.query('PRAGMA temp_store = MEMORY');
    await source.runMigrations({ transaction: 'all' });
    const runner = source.createQueryRunner();
    return new SqliteDatabase(runner, await PreparedStatements.on(runner), [source]);
  } catch (error) {
    throw new OperatorError(`Cannot open the database in memory: ${(error as Error).message}`, {
      cause: error,
    });
  }
}

export async function openSqlite(
  path: string,
  entities: EntitySchema[],
  user: DatabaseUser,
): Promise<Database> {
  const opened: DataSource[] = [];
  const connect = async (file: string, ...statements: string[]): Promise<DataSource> => {
    const source = await new DataSource(sqliteOptions(file, { entities })).initialize();
    opened.unshift(source);
    for (const statement of statements) await source.query(statement);
    return source;
  };
  try {
    if (path === ':memory:') throw new Error('it would keep nothing. Name a file');
    await mkdir(dirname(path), { recursive: true });
    // The system releases this lock however the process ends. Locking the database itself would shut out our reader.
    const locked = await connect(
      `${path}.lock`,
      'PRAGMA busy_timeout = 0',
      'PRAGMA journal_mode = OFF',
      'BEGIN EXCLUSIVE',
    ).then(
      () => true,
      (error: unknown) => {
        if (!String(error).includes('SQLITE_BUSY')) throw error;
        return false;
      },
    );
    if (!locked && user !== 'tool') throw new Error('another Gridcade server is using it');
    await inspectFile(path);
    const writer = await connect(
      path,
      SET_BUSY_TIMEOUT,
      'PRAGMA journal_mode = WAL',
      'PRAGMA synchronous = FULL',
      // On macOS a plain fsync leaves the data in the drive's cache.
      'PRAGMA fullfsync = ON',
      // Or the log would keep for ever the size that the largest import gave it.
      'PRAGMA journal_size_limit = 16777216',
      // Most commits rewrite the same pages, so a longer log leaves fewer to copy into the file.
      'PRAGMA wal_autocheckpoint = 3000',
    );
    if (locked) await writer.runMigrations({ transaction: 'all' });
    else if (await writer.showMigrations())
      throw new Error('a server of an older release is using it. Stop that server first');
    // Or each large batch would write its pages to a temporary file too. A migration may need more room than memory has.
    await writer.query('PRAGMA temp_store = MEMORY');
    const reader = await connect(path, SET_BUSY_TIMEOUT, 'PRAGMA query_only = ON');
    const runner = writer.createQueryRunner();
    return new SqliteDatabase(runner, await PreparedStatements.on(runner), opened, reader);
  } catch (error) {
    for (const source of opened) await source.destroy();
    throw new OperatorError(`Cannot open the database ${path}: ${(error as Error).message}`, {
      cause: error,
    });
  }
}
