import { QueryFailedError } from 'typeorm';
import type { BestResources } from '../domain/features/best-resources.js';
import type { GameResources } from '../domain/features/game-resources.js';
import type { StandingResources } from '../domain/features/leaderboards.js';
import type { PlayerResources } from '../domain/features/player-resources.js';
import type { ReceiptResources } from '../domain/features/receipts.js';
import type { CollectionResources } from '../domain/sokoban/collections/collection-resources.js';

/** A server has a database to itself, but a tool such as `gridcade levels` may work beside it. */
export type StorageUser = 'server' | 'tool';

/** The adapters of one database. */
export abstract class Storage {
  abstract readonly games: GameResources;
  abstract readonly players: PlayerResources;
  abstract readonly receipts: ReceiptResources;
  abstract readonly bests: BestResources;
  abstract readonly standings: StandingResources;
  abstract readonly collections: CollectionResources;

  /** Rejects if the database does not answer. */
  abstract ping(): Promise<unknown>;

  abstract close(): Promise<void>;
}

/** Whether the database, rather than our code, is what failed. */
export function isStorageFailure(error: unknown): boolean {
  return error instanceof QueryFailedError;
}
