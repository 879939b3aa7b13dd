import type { GameChange, GameProgress, LogRecord, SavedGame, Status } from '../game/game-record.js';
import type { TimeCursor } from './page.js';
import type { Receipt } from './receipts.js';

/** Changes to a game, with the receipts of the requests that made them. */
export interface Commit extends GameChange {
  readonly receipts: readonly Receipt[];
  /** The progress of the commit before, if this server made it. A store need write only what differs. */
  readonly previous?: Readonly<GameProgress> | undefined;
}

export interface GameRange {
  /** Only games under these rules, each as `kind/version`. */
  readonly served: readonly string[];
  readonly after?: TimeCursor | undefined;
  readonly limit: number;
}

export interface GameQuery extends GameRange {
  readonly playerId: string;
  readonly statuses?: readonly Status[] | undefined;
  /** Leaves out the games of one seat. */
  readonly onlyShared?: boolean | undefined;
}

/** The store of games. A write that resolves is on disk; one that rejects may or may not be. */
export abstract class GameResources {
  abstract get(id: string): Promise<SavedGame | undefined>;

  /** Returns the games that still exist, in any order. */
  abstract getMany(ids: readonly string[]): Promise<SavedGame[]>;

  /** Lists the games in which the player has a seat, most recently played first. */
  abstract list(query: GameQuery): Promise<TimeCursor[]>;

  /**
   * Lists the public games that run in real time, and those in play that are `attended` or were written to after
   * `since`. The most recently played come first.
   */
  abstract listLive(since: number, attended: readonly string[], range: GameRange): Promise<TimeCursor[]>;

  /** Waiting games that anyone may join. Last joined first. */
  abstract listOpen(range: GameRange): Promise<TimeCursor[]>;

  /** Matches that wait for players. Last joined first. */
  abstract listMatches(range: GameRange): Promise<TimeCursor[]>;

  /** The records of a game's log from index `from` up to, but without, index `to`. */
  abstract log(id: string, from: number, to: number): Promise<LogRecord[]>;

  /**
   * Appends what is new, for at most one commit per game: all of them or none. It rejects if a commit is not
   * the next of its game, and throws WriteConflict if a player is gone, a banned one sits down, a receipt's key is taken,
   * or a daily game is its player's second of that day.
   */
  abstract store(commits: readonly Commit[]): Promise<void>;

  /** Stores a commit to a game that no server has loaded, because its rules cannot run. */
  abstract storeUnheld(commit: Commit): Promise<void>;

  abstract delete(id: string, receipt: Receipt | null): Promise<void>;

  /** Marks the real-time games that were running when the server last stopped as paused by a restart. */
  abstract pauseInterrupted(): Promise<void>;

  /** Does that for one game, unless its number of commits is no longer `commits`, or another node has it. */
  abstract pauseIfStill(id: string, commits: number): Promise<void>;
}
