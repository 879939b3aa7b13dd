/** A server's right to run its games. Without it, another may already have taken them over. */
export abstract class Tenure {
  abstract holds(): boolean;
}

export const FOR_GOOD: Tenure = { holds: () => true };
