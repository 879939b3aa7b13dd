import type { Period } from 'gridcade/client';
import type { Entry } from './leaderboard-entry.js';

/** Which part of a board to load. */
interface Part {
  readonly period: Period;
  readonly around?: 'me';
  readonly first?: number;
  readonly after: string | undefined;
}

/** One game's leaderboards, and the controls that choose among them. */
export interface Boards {
  readonly choices: HTMLElement[];
  /** The segments of the route that lead to the chosen one. */
  path(): (string | number)[];
  hasPeriods(): boolean;
  load(part: Part): Promise<{ items: Entry[]; nextCursor: string | null }>;
}
