import { ask } from './graphql.js';
import { copyToCookie, tokenFromCookie } from './guest-cookie.js';
import { keyHere } from './home.js';

/**
 * The token of this browser's guest, the same on every page. It is checked on each call, because the
 * database can be replaced, or the guest deleted, while a page is open.
 */
export const guestToken = shared(async () => {
  const key = 'gridcade:token';
  if (localStorage.getItem(keyHere(key)) === null)
    localStorage.setItem(keyHere(key), await tokenFromCookie());
  const token = await findOrCreate(key);
  copyToCookie(token);
  return token;
});

/** A second guest, for a game of two seats. */
export const rivalToken = shared(() => findOrCreate('gridcade:rival-token'));

/** Calls that overlap share one result, so that they do not each create a guest. */
function shared(find) {
  let pending;
  return () => (pending ??= find().finally(() => (pending = undefined)));
}

export function bearer(token) {
  return `Bearer ${token}`;
}

/** Keeps refused tokens as the arcade's client does, and returns to the earliest that works. */
async function findOrCreate(storageKey) {
  const [currentKey, allKey] = [keyHere(storageKey), keyHere(`${storageKey}s`)];
  const current = localStorage.getItem(currentKey);
  const all = localStorage.getItem(allKey)?.match(/\S+/g) ?? [];
  if (current && !all.includes(current)) all.unshift(current);

  const token =
    (await firstKnown(all)) ?? (await ask('mutation { createGuest { token } }')).createGuest.token;
  if (token === current) return token;
  if (all.length > 0) localStorage.setItem(allKey, [...new Set([...all, token])].join(' '));
  localStorage.setItem(currentKey, token);
  return token;
}

async function firstKnown(tokens) {
  for (const token of tokens) if (await isKnown(token)) return token;
  return undefined;
}

async function isKnown(token) {
  try {
    await ask('{ me { id } }', { authorization: bearer(token) });
    return true;
  } catch (error) {
    if (error.code !== 'UNAUTHENTICATED') throw error;
    return false;
  }
}
