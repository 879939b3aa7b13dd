import type { FieldError, Problem } from './generated/types.gen.js';

/** The server's codes, and `NETWORK` for when no response came from it. Later releases may add codes. */
export type ErrorCode = Problem['code'] | 'NETWORK';

export class GridcadeError extends Error {
  override readonly name = 'GridcadeError';
  /** The HTTP status, also for an error that came over the socket; 0 for `NETWORK`. */
  readonly status: number;
  /** The invalid fields of the request, if any. */
  readonly errors: readonly FieldError[];
  /** How many seconds the server asked the client to wait before it retries. */
  readonly retryAfter: number | undefined;

  constructor(
    readonly code: ErrorCode,
    message: string,
    details: { status?: number; errors?: readonly FieldError[]; retryAfter?: number; cause?: unknown } = {},
  ) {
    super(message, { cause: details.cause });
    this.status = details.status ?? 0;
    this.errors = details.errors ?? [];
    this.retryAfter = details.retryAfter;
  }
}

export function errorOf({ code, detail, status, errors, retryAfter }: Problem): GridcadeError {
  return new GridcadeError(code, detail, { status, errors, retryAfter });
}

export function networkError(cause: unknown): GridcadeError {
  return new GridcadeError('NETWORK', 'The server cannot be reached.', { cause });
}

/** Whether the same request may succeed later. */
export function isTransient(error: unknown): error is GridcadeError {
  return error instanceof GridcadeError && ['NETWORK', 'UNAVAILABLE', 'RATE_LIMITED'].includes(error.code);
}

export function isUnauthenticated(error: unknown): boolean {
  return error instanceof GridcadeError && error.code === 'UNAUTHENTICATED';
}
