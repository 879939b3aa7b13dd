import { type Logger, pino } from 'pino';
import { type FaultContext, Reporter } from '../runtime/reporter.js';
import type { Metrics } from './metrics.js';

/** The injection token of the log. */
export const LOG = Symbol('Log');

/** JSON lines for a collector, or short coloured ones when a person is reading. */
export async function createLog(level: string): Promise<Logger> {
  const options = { level, serializers: { err: describeError } };
  if (process.stdout.isTTY) {
    const { default: pretty } = await import('pino-pretty');
    return pino(
      options,
      pretty({ ignore: 'pid,hostname', singleLine: true, destination: process.stdout.fd }),
    );
  }
  // A log on a full disk, or one that nobody reads, loses lines rather than stop the games.
  const destination = pino.destination({ sync: false, maxLength: 16 * 1024 * 1024 });
  return pino(
    options,
    destination.on('error', () => undefined),
  );
}

/** Leaves out the other properties, which pino would log: a database error carries the rows that were being written. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return { type: error.name, message: error.message, stack: error.stack };
}

export class LogReporter extends Reporter {
  constructor(
    private readonly log: Logger,
    private readonly metrics: Metrics,
  ) {
    super();
  }

  fault(message: string, error: unknown, context?: FaultContext): void {
    this.metrics.countFault();
    this.log.error({ err: error, ...context }, message);
  }
}
