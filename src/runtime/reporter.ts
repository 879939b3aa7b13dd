/** Tells the operator of faults that the runtime survived. */
export abstract class Reporter {
  abstract fault(message: string, error: unknown, gameId?: string): void;
}
