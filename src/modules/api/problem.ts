import { STATUS_CODES } from 'node:http';
import { HttpException, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ERROR_CODES, type ErrorCode, GridcadeError } from '../../domain/common/errors.js';
import { Metrics } from '../../infra/metrics.js';
import { isStorageFailure } from '../../infra/storage.js';
import { Reporter } from '../../runtime/reporter.js';
import { RateLimited } from '../limits/rate-limiter.js';
import { tooLarge } from './body.js';

const STATUS: Readonly<Record<ErrorCode, number>> = {
  INVALID_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_ALLOWED_IN_RANKED: 403,
  SEALED: 403,
  BANNED: 403,
  NOT_FOUND: 404,
  REVISION_CONFLICT: 409,
  GAME_OVER: 409,
  NOT_STARTED: 409,
  NOT_YOUR_TURN: 409,
  TOO_LATE: 409,
  GAME_FULL: 409,
  SEAT_TAKEN: 409,
  GAME_NOT_OVER: 409,
  WRONG_CLOCK: 409,
  KIND_NOT_SERVED: 409,
  RULES_CHANGED: 409,
  LIMIT_EXCEEDED: 413,
  ILLEGAL_MOVE: 422,
  INVALID_LEVEL: 422,
  INVALID_REPLAY: 422,
  IDEMPOTENCY_KEY_REUSED: 422,
  RATE_LIMITED: 429,
  INTERNAL: 500,
  UNAVAILABLE: 503,
};

const FieldError = z
  .object({
    path: z.string().describe('The field, dotted from the top of the input; empty for the input as a whole.'),
    message: z.string().describe('What is wrong with it.'),
  })
  .meta({ id: 'FieldError', description: 'A field that was refused.' });

export const Problem = z
  .object({
    type: z.string().describe('Always `about:blank`; tell problems apart by `code`.'),
    title: z.string().describe('The name of the HTTP status.'),
    status: z.int().describe('The HTTP status.'),
    detail: z.string().describe('The cause, for a person to read.'),
    code: z.enum(ERROR_CODES).describe('The cause, for a program to act on.'),
    errors: z.array(FieldError).optional().describe('The fields at fault, if the cause lies in some.'),
    retryAfter: z
      .int()
      .optional()
      .describe('Seconds to wait before trying again, as in the `Retry-After` header.'),
  })
  .meta({
    id: 'Problem',
    description: 'An error, as in RFC 9457. GraphQL errors have the same in `extensions`.',
  });
export type Problem = z.output<typeof Problem>;

export function problemOf(error: GridcadeError): Problem {
  const { code, message, errors } = error;
  const status = STATUS[code];
  return {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? '',
    status,
    detail: message,
    code,
    errors: errors.length > 0 ? [...errors] : undefined,
    retryAfter: error instanceof RateLimited ? error.retryAfter : code === 'UNAVAILABLE' ? 1 : undefined,
  };
}

/** Turns an error into a response that a user can read, and logs the errors that the user did not cause. */
@Injectable()
export class Problems {
  constructor(
    private readonly reporter: Reporter,
    private readonly metrics: Metrics,
  ) {}

  explain(error: unknown, requestId?: string): Problem {
    const refusal =
      error instanceof GridcadeError ? error : (httpRefusal(error) ?? this.fault(error, requestId));
    this.metrics.countError(refusal.code);
    return problemOf(refusal);
  }

  /** Logs an error that is a bug or an outage, and returns what the user is told of it. */
  fault(error: unknown, requestId?: string): GridcadeError {
    this.reporter.fault('A request failed', error, { requestId });
    return isStorageFailure(error)
      ? new GridcadeError(
          'UNAVAILABLE',
          'The database is unavailable. Try again, and use the same idempotency key for a write.',
        )
      : new GridcadeError('INTERNAL', 'The server failed. Its log has the cause.');
  }
}

/** Translates an error that Nest or Fastify raised before any operation ran. */
function httpRefusal(error: unknown): GridcadeError | undefined {
  const { statusCode = 500, message } = error as Error & { statusCode?: number };
  const status = error instanceof HttpException ? error.getStatus() : statusCode;
  if (status === 404) return new GridcadeError('NOT_FOUND', 'No such route. /docs lists them all.');
  if (status === 413) return tooLarge();
  return status < 500 ? new GridcadeError('INVALID_INPUT', message) : undefined;
}
