import { Gridcade, GridcadeError } from 'gridcade/client';
import { copyToCookie, tokenFromCookie } from '../../shared/guest-cookie.js';
import { HOME, keyHere } from '../../shared/home.js';
import { local } from '../storage.js';
import { installCabinets } from './cabinets.js';
import { fail, say } from './notices.js';
import type { Shell } from './screen.js';
import { TIMEOUT_MS } from './timeouts.js';

/** The playground and the docs keep their guest here too, so all three show the same games. */
export const PLAYER_KEY = 'gridcade:token';

/** Returns a client of this server whose guest is stored under `key`. */
export function clientStoredAs(key: string): Gridcade {
  // The client has a second key, for its list of tokens once one has been refused.
  const keyOf = (name: string): string => keyHere(name.startsWith('gridcade.tokens ') ? `${key}s` : key);
  const storage = {
    getItem: (name: string) => local.getItem(keyOf(name)),
    setItem(name: string, value: string): void {
      local.setItem(keyOf(name), value);
      if (keyOf(name) === keyHere(PLAYER_KEY)) copyToCookie(value);
    },
  };
  return new Gridcade({ url: HOME, storage, timeoutMs: TIMEOUT_MS });
}

/** Caches the first successful result of `attempt`. After a failure, the next call tries again. */
export function cacheSuccess<T>(attempt: () => Promise<T>): () => Promise<T> {
  let outcome: Promise<T> | undefined;
  return () =>
    (outcome ??= attempt().catch((error: unknown) => {
      outcome = undefined;
      throw error;
    }));
}

/** Brings the guest back if the browser has cleared its storage, and otherwise renews the copy. */
async function keepGuest(): Promise<void> {
  const stored = local.getItem(keyHere(PLAYER_KEY));
  const token =
    stored ??
    (await tokenFromCookie().catch((cause: unknown) => {
      throw new GridcadeError('NETWORK', 'The server cannot be reached.', { cause });
    }));
  if (!token) return;
  local.setItem(keyHere(PLAYER_KEY), token);
  copyToCookie(token);
}

export const enter = cacheSuccess(async (): Promise<Shell> => {
  await keepGuest();
  const gridcade = clientStoredAs(PLAYER_KEY);
  const kept = gridcade.token;
  const player = await gridcade.signIn();
  if (kept !== undefined && kept !== gridcade.token)
    say(`You are now ${player.name}. This browser uses the earliest of its players that the server knows.`);
  if (local.isUnstored(keyHere(PLAYER_KEY)))
    say(
      'This browser stores nothing for the arcade, so you lose your games when you close or reload this page.',
    );
  // Another tab has switched players, so games that this tab played from now on would be out of reach.
  addEventListener('storage', ({ key }) => key === keyHere(PLAYER_KEY) && location.reload());
  const { items } = await gridcade.api.kinds();
  const cabinets = installCabinets(items);
  for (const cabinet of cabinets) cabinet.sendUnsaved?.({ gridcade });
  return { gridcade, player, cabinets, say, fail, play: ({ id }) => location.assign(`#/game/${id}`) };
});
