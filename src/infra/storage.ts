import { QueryFailedError } from 'typeorm';
import type { GameResources } from '../domain/features/game-resources.js';
import type { PlayerResources } from '../domain/features/player-resources.js';
import type { ReceiptResources } from '../domain/features/receipts.js';

/** The adapters of one database. */
export abstract class Storage {
  abstract readonly games: GameResources;
  abstract readonly players: PlayerResources;
  abstract readonly receipts: ReceiptResources;

  abstract close(): Promise<void>;
}

/** Whether the database, rather than our code, is what failed. */
export function isStorageFailure(error: unknown): boolean {
  return error instanceof QueryFailedError;
}
