import type { Player } from '../model/player.js';
import type { Receipt } from './receipts.js';

export interface PlayerRecord extends Player {
  /** Only a hash is kept, so that a copy of the database signs nobody in. */
  readonly tokenHash: string;
  readonly createdAt: number;
}

export type PlayerUpdate = Partial<Pick<PlayerRecord, 'name' | 'tokenHash'>>;

export interface Usage {
  readonly games: number;
  /** Of games and collections together. */
  readonly bytes: number;
}

export abstract class PlayerResources {
  abstract get(id: string): Promise<PlayerRecord | undefined>;

  abstract usage(id: string): Promise<Usage>;

  abstract add(player: PlayerRecord): Promise<void>;

  abstract update(id: string, update: PlayerUpdate, receipt: Receipt | null): Promise<void>;

  /** Deletes the player with everything of theirs. */
  abstract delete(id: string): Promise<void>;
}
