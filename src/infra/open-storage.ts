import { inMemoryStorage } from './memory/in-memory-storage.js';
import type { Storage } from './storage.js';
import { openSqlite } from './typeorm/sqlite.js';
import { typeOrmStorage } from './typeorm/typeorm-storage.js';

export const SQLITE_PREFIX = 'sqlite:';

export async function openStorage(databaseUrl: string): Promise<Storage> {
  if (databaseUrl === 'memory:') return inMemoryStorage();
  return typeOrmStorage(await openSqlite(databaseUrl.slice(SQLITE_PREFIX.length)));
}
