import { useMemo, useSyncExternalStore } from 'react';
import type { Definition } from '../../domain/game/definition/definition.js';
import type { KindClient } from '../client/kind-client.js';
import type { LiveGameOf, WatchOptions } from '../client/live-game.js';
import type { AnyLiveGame, GameSnapshot, NoGame } from './snapshot.js';
import { followingStore, IDLE, openingStore, type Store } from './stores.js';

/** Returns a live game's current snapshot, and renders again when it changes. It never closes the game. */
export function useGame<Game extends AnyLiveGame>(game: Game): GameSnapshot<Game>;
export function useGame<Game extends AnyLiveGame>(game: Game | null | undefined): GameSnapshot<Game> | NoGame;
export function useGame(game: AnyLiveGame | null | undefined): unknown {
  return useStore(useMemo(() => (game ? followingStore(game) : IDLE), [game]));
}

/** Opens the game, returns its current snapshot, and closes it when the id changes or the component unmounts. */
export function useLiveGame<D extends Definition>(
  kind: KindClient<D>,
  id: string | null | undefined,
  options: WatchOptions = {},
): GameSnapshot<LiveGameOf<D>> | NoGame {
  const { rate, rules } = options;
  const store = useMemo(
    () => (id ? openingStore(kind, id, options) : IDLE),
    // Options count by value, since they are often written inline.
    [kind, id, rate, rules?.kind, rules?.version],
  );
  return useStore(store) as GameSnapshot<LiveGameOf<D>> | NoGame;
}

function useStore({ subscribe, getSnapshot }: Store): unknown {
  return useSyncExternalStore(subscribe, getSnapshot, getSnapshot);
}
