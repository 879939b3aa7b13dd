import type { EntityManager, QueryRunner } from 'typeorm';

/** What differs between databases. The repositories are written against this alone. */
export interface Database {
  /** Sees committed rows only. */
  readonly reader: EntityManager;
  /** SQL for a table with one row per element of the JSON array `$1`, in a column named `value`. */
  readonly jsonElements: string;
  /** Runs in one transaction, which the first error aborts, and resolves once it is on disk. */
  write(statements: (runner: QueryRunner) => Promise<unknown>): Promise<void>;
  close(): Promise<void>;
}
