import type { Status } from '../../game/game-record.js';
import type { GameRange } from '../game-resources.js';
import type { TimeCursor } from '../page.js';
import type { PlayerRecord } from '../player-resources.js';
import type { AuditEntry } from './audit.js';

/** A place in the order of names: by `fold(name)`, then by id. */
export interface NamePlace {
  readonly folded: string;
  readonly id: string;
}

export interface NewestGames extends GameRange {
  readonly statuses?: readonly Status[] | undefined;
  /** The last place to look at. */
  readonly through?: TimeCursor | undefined;
}

/** A field is stored, with its audit entry, only if it changes the player. */
export interface PlayerEdit {
  readonly name?: { readonly to: string; readonly audit: AuditEntry } | undefined;
  readonly banned?: { readonly to: boolean; readonly audit: AuditEntry } | undefined;
}

/** Lowers A to Z and nothing else, as both databases can in an index. */
export function fold(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

/** What only an admin reads and writes. A write and its audit entry are stored together, or not at all. */
export abstract class AdminResources {
  /** Returns the players whose folded name begins with `prefix`, in the order of names. */
  abstract playersNamed(prefix: string, after: NamePlace | undefined, limit: number): Promise<PlayerRecord[]>;

  /** A ban takes the player off every leaderboard and list of ratings, and its end puts them back. */
  abstract editPlayer(id: string, edit: PlayerEdit): Promise<void>;

  /** Returns the ids of the player's games of several seats that are not over. */
  abstract undecidedTablesOf(playerId: string): Promise<string[]>;

  /** Lists games by their time of creation, newest first. */
  abstract newestGames(query: NewestGames): Promise<TimeCursor[]>;

  /** The place of the `count`th game of any kind after `after`, if there are so many. */
  abstract placeOfGame(after: TimeCursor | undefined, count: number): Promise<TimeCursor | undefined>;

  /** Counts the running games of all servers. */
  abstract countRunningGames(): Promise<number>;

  /** Returns the ids of those games that have a result on a leaderboard, or are over and count for ratings. */
  abstract withResults(gameIds: readonly string[]): Promise<string[]>;

  /** Returns the ids of those games whose result has been struck. */
  abstract struck(gameIds: readonly string[]): Promise<string[]>;

  /** Returns false, and stores nothing, if the game has no result. */
  abstract strikeResult(gameId: string, audit: AuditEntry): Promise<boolean>;

  /** Newest first. */
  abstract auditLog(after: TimeCursor | undefined, limit: number): Promise<AuditEntry[]>;
}
