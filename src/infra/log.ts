import { type DestinationStream, type Logger, pino } from 'pino';
import pretty from 'pino-pretty';
import { Reporter } from '../runtime/reporter.js';

/** JSON lines for a collector, or short coloured ones when a person is reading. */
export function createLog(level: string, destination?: DestinationStream): Logger {
  const terminal = process.stdout.isTTY ? pretty({ ignore: 'pid,hostname', singleLine: true }) : undefined;
  return pino({ level, serializers: { err: describeError } }, destination ?? terminal);
}

/** Not every property, as pino would have it: a database error carries the rows that were being written. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return { type: error.name, message: error.message, stack: error.stack };
}

export class LogReporter extends Reporter {
  constructor(private readonly log: Logger) {
    super();
  }

  fault(message: string, error: unknown, gameId?: string): void {
    this.log.error({ err: error, gameId }, message);
  }
}
