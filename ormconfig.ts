// For the TypeORM command line, which reads the built file: see "Changing the schema" in docs/architecture.md.
import { DataSource } from 'typeorm';
import { SQLITE_PREFIX } from './src/infra/open-storage.js';
import { sqliteOptions } from './src/infra/typeorm/sqlite-file.js';
import { readSettings } from './src/settings.js';

export default new DataSource(
  sqliteOptions(readSettings(process.env).databaseUrl.slice(SQLITE_PREFIX.length)),
);
