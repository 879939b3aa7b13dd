import { inMemoryStorage } from './memory/in-memory-storage.js';
import type { Storage, StorageUser } from './storage.js';
import { openSqlite } from './typeorm/sqlite.js';
import { typeOrmStorage } from './typeorm/typeorm-storage.js';

export const SQLITE_PREFIX = 'sqlite:';

export async function openStorage(databaseUrl: string, user: StorageUser = 'server'): Promise<Storage> {
  if (databaseUrl === 'memory:') return inMemoryStorage();
  return typeOrmStorage(await openSqlite(databaseUrl.slice(SQLITE_PREFIX.length), user));
}
