import type { Definition } from '../../domain/game/definition/definition.js';
import { type GridcadeError, isTransient } from '../client/errors.js';
import type { KindClient } from '../client/kind-client.js';
import type { AnyGame } from '../client/kind-types.js';
import type { WatchOptions } from '../client/live-game.js';
import { backoffMs, sleep } from '../client/retry.js';
import { type AnyLiveGame, type GameSnapshot, type NoGame, snapshotOf } from './snapshot.js';

/** What `useSyncExternalStore` takes. Creating one has no effect, so a render may do it. */
export interface Store {
  readonly subscribe: (onChange: () => void) => () => void;
  readonly getSnapshot: () => GameSnapshot<AnyLiveGame> | NoGame;
}

function emptyStore(connection: NoGame['connection'], error: GridcadeError | null = null): Store {
  const snapshot = Object.freeze({ connection, error });
  return { getSnapshot: () => snapshot, subscribe: () => () => undefined };
}

export const IDLE = emptyStore('closed');
const LOADING = emptyStore('connecting');
const RETRYING = emptyStore('reconnecting');

/** Follows a game that somebody else opens and closes. */
export function followingStore(live: AnyLiveGame): Store {
  return {
    getSnapshot: () => snapshotOf(live),
    subscribe(onChange) {
      const removers = (['frame', 'connection', 'error'] as const).map((name) => live.on(name, onChange));
      return () => removers.forEach((remove) => remove());
    },
  };
}

/**
 * Keeps a game open for as long as its one subscriber stays. StrictMode's trial subscription ends before the game has
 * loaded, so it never opens a stream.
 */
export function openingStore<D extends Definition>(
  kind: KindClient<D>,
  id: string,
  options: WatchOptions,
): Store {
  let current = LOADING;
  return {
    getSnapshot: () => current.getSnapshot(),
    subscribe(onChange) {
      const subscription = new AbortController();
      const { signal } = subscription;
      const show = (store: Store): void => {
        if (signal.aborted) return;
        current = store;
        signal.addEventListener('abort', store.subscribe(onChange));
        onChange();
      };

      load(kind, id, signal, () => show(RETRYING))
        .then((game) => {
          signal.throwIfAborted();
          const live = kind.watch(game, options);
          signal.addEventListener('abort', () => live.close());
          show(followingStore(live));
        })
        .catch((error: unknown) => show(emptyStore('closed', error as GridcadeError)));

      return () => {
        subscription.abort();
        current = LOADING;
      };
    },
  };
}

/** Waits for the server for as long as it takes, as a live game does. */
async function load<D extends Definition>(
  kind: KindClient<D>,
  id: string,
  signal: AbortSignal,
  onRetry: () => void,
): Promise<AnyGame> {
  for (let retry = 0; ; retry++) {
    try {
      return await kind.get(id, { signal });
    } catch (error) {
      if (!isTransient(error)) throw error;
      onRetry();
      await sleep(backoffMs(retry, error.retryAfter), signal);
    }
  }
}
