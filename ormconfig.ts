// For the TypeORM command line, which reads the built file: see "Changing the schema" in docs/architecture.md.
import { DataSource } from 'typeorm';
import { POSTGRES_URL, SQLITE_PREFIX } from './src/infra/open-storage.js';
import { postgresOptions } from './src/infra/typeorm/postgres.js';
import { sqliteOptions } from './src/infra/typeorm/sqlite-file.js';
import { readSettings } from './src/settings.js';

const url = readSettings(process.env).databaseUrl;

export default new DataSource(
  POSTGRES_URL.test(url) ? postgresOptions(url) : sqliteOptions(url.slice(SQLITE_PREFIX.length)),
);
