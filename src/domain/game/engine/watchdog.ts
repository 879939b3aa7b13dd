import { GridcadeError } from '../../common/errors.js';

/** The rules were stopped midway. No `catch` or `finally` ran on the way out, so the game in memory is damaged. */
export class RulesTimeout extends GridcadeError {
  constructor() {
    super('INTERNAL', 'The rules of this game took too long, and were stopped. The server’s log has more.');
  }
}

/** The game whose rules are running. */
export interface RulesCaller {
  readonly kind: string;
  readonly gameId: string | undefined;
}

/** Stops rules that never return. */
export interface Watchdog {
  /**
   * Throws a RulesTimeout if the call takes too long. Only the outermost call costs any time, so a caller that runs
   * many rules in a row wraps them all.
   */
  run<T>(call: () => T, caller?: RulesCaller): T;
  /** Like `run`, but it may wait for a microtask, so that the calls of a batch of requests share one watch. */
  runShared<T>(call: () => T, caller?: RulesCaller): T | Promise<T>;
  /** Like `runShared`, but it may wait for all the requests of this turn of the event loop. Timers may fire meanwhile. */
  runSoon<T>(call: () => T): T | Promise<T>;
  /** Whether it stopped this game's rules a short while ago. */
  hasStopped(gameId: string): boolean;
}

export const NO_WATCHDOG: Watchdog = {
  run: (call) => call(),
  runShared: (call) => call(),
  runSoon: (call) => call(),
  hasStopped: () => false,
};
