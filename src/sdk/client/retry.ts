import { GridcadeError, isTransient } from './errors.js';
import { SYSTEM_TIMERS } from './timers.js';

const FIRST_DELAY_MS = 200;
const MAX_DELAY_MS = 3000;
/** A timer that is set for longer fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Doubles with each attempt, with jitter so that clients that were cut off together do not return together. */
export function backoffMs(retry: number, retryAfterSeconds = 0): number {
  return (
    retryAfterSeconds * 1000 + Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** retry) * (0.5 + Math.random() / 2)
  );
}

/** Resolves early if `signal` aborts. */
export function sleep(ms: number, signal?: AbortSignal, timers = SYSTEM_TIMERS): Promise<void> {
  if (signal?.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = (): void => {
      cancel();
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const cancel = timers.after(ms, wake);
    signal?.addEventListener('abort', wake);
  });
}

export async function withRetries<T>(
  attempt: () => Promise<T>,
  retries: number,
  signal?: AbortSignal,
): Promise<T> {
  for (let retry = 0; ; retry++) {
    signal?.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      if (retry >= retries || !isTransient(error)) throw error;
      await sleep(backoffMs(retry, error.retryAfter), signal);
    }
  }
}

/** Aborts `attempt` with `NETWORK` after `timeoutMs`, since a broken connection may never report that it failed. */
export async function withTimeout<T>(
  attempt: (signal: AbortSignal) => Promise<T>,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<T> {
  const timeout = new AbortController();
  const cancel = SYSTEM_TIMERS.after(Math.min(timeoutMs, MAX_TIMER_MS), () =>
    timeout.abort(new GridcadeError('NETWORK', 'The server did not respond in time.')),
  );
  return attempt(signal ? AbortSignal.any([signal, timeout.signal]) : timeout.signal).finally(cancel);
}

/**
 * Avoids `randomUUID`, which a page that is served over plain HTTP does not have. Keys that begin with the time lie
 * together in the server's index.
 */
export function newIdempotencyKey(): string {
  const words = [Date.now(), ...crypto.getRandomValues(new Uint32Array(3))];
  return words.map((word) => word.toString(36)).join('-');
}
