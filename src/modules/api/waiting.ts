import type { EventEmitter } from 'node:events';
import { GridcadeError } from '../../domain/model/errors.js';

/** Runs work that is worth doing only for as long as the caller waits for it. */
export type WhileWaiting = <T>(work: (signal: AbortSignal) => Promise<T>) => Promise<T>;

/** Asks whether the caller is `gone` at the start, and on each of the connection's `events`. */
export function whileWaitingOn(
  connection: EventEmitter,
  events: readonly string[],
  gone: () => boolean,
): WhileWaiting {
  return async (work) => {
    const controller = new AbortController();
    const check = (): void => {
      if (gone()) controller.abort(new GridcadeError('UNAVAILABLE', 'The caller went away.'));
    };
    check();
    for (const event of events) connection.on(event, check);
    try {
      return await work(controller.signal);
    } finally {
      for (const event of events) connection.off(event, check);
    }
  };
}

export function whileResponseIsOpen(response: EventEmitter & { readonly closed: boolean }): WhileWaiting {
  return whileWaitingOn(response, ['close'], () => response.closed);
}
