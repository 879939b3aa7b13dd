import { RulesFault } from '../../../domain/game/engine/rules.js';
import { RulesTimeout } from '../../../domain/game/engine/watchdog.js';
import { GridcadeError } from '../../../domain/common/errors.js';
import { OperatorError } from '../../../infra/operator-error.js';
import { VmWatchdog } from '../../../infra/vm-watchdog.js';
import { describeThrown } from '../../../server/files/describe-thrown.js';

/** Runs a studio's code. If that throws or hangs, the error says so. */
export type Guard = <T>(call: () => T) => T;

export function guardOf(kind: string, seconds: number): Guard {
  const watchdog = new VmWatchdog({ fault: () => undefined }, Math.ceil(seconds * 1000));
  return (call) => {
    try {
      return watchdog.run(call);
    } catch (error) {
      if (error instanceof RulesTimeout)
        throw new OperatorError(
          `The rules of ${kind} did not return within ${seconds} s. If they are only slow, raise timeout.`,
        );
      const cause = error instanceof RulesFault ? error.cause : error;
      if (cause instanceof OperatorError || cause instanceof GridcadeError) throw cause;
      throw new OperatorError(`The rules of ${kind} failed. ${describeThrown(cause)}`);
    }
  };
}
