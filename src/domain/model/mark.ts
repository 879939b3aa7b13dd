/** How well a finished game did by one measure. Lower is better: by `first`, and on a tie by `second`. */
export interface Mark {
  /** Names what is compared. Marks of one chart were made under the same rules and conditions. */
  readonly chart: string;
  readonly first: number;
  readonly second: number;
}

export function beats(mark: Mark, other: Mark | undefined): boolean {
  return !other || (mark.first - other.first || mark.second - other.second) < 0;
}
