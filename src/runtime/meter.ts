/** Takes the runtime's measurements, for the operator. */
export abstract class Meter {
  /** How long after it was due the last game of a turn of the loop was done. */
  abstract tickLateness(ms: number): void;

  abstract commitTime(ms: number): void;
}
