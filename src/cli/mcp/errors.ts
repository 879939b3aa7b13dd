import { GridcadeError } from '../../sdk/client/index.js';
import { quote } from './text/values.js';

/** Says why a call to the server at `url` failed. */
export function explain(error: unknown, url: string): string {
  if (!(error instanceof GridcadeError)) return error instanceof Error ? error.message : String(error);
  const { code, message, retryAfter, cause } = error;
  if (code === 'NETWORK') return `No response from ${url}: ${rootCause(cause) ?? message}`;
  // The rules write this message, and may repeat what a player typed.
  if (code === 'ILLEGAL_MOVE') return `${code}: The rules refuse it: ${quote(message)}`;
  if (code === 'UNAUTHENTICATED') return `${code}: ${message} Check GRIDCADE_TOKEN.`;
  return `${code}: ${message}${retryAfter ? ` Try again in ${retryAfter} s.` : ''}`;
}

function rootCause(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return rootCause(error instanceof AggregateError ? error.errors[0] : error.cause) ?? error.message;
}
