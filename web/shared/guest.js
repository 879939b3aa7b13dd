import { ask } from './graphql.js';

const STORAGE_KEY = 'gridcade:token';

let pending;

/**
 * The token of this browser's guest, the same on every page. It is checked on each call, because the
 * database can be replaced, or the guest deleted, while a page is open.
 */
export function guestToken() {
  // Shared, so that calls that overlap do not each create a guest.
  pending ??= findOrCreate().finally(() => (pending = undefined));
  return pending;
}

export function bearer(token) {
  return `Bearer ${token}`;
}

async function findOrCreate() {
  const kept = localStorage.getItem(STORAGE_KEY);
  if (kept && (await isKnown(kept))) return kept;
  const { createGuest } = await ask('mutation { createGuest { token } }');
  localStorage.setItem(STORAGE_KEY, createGuest.token);
  return createGuest.token;
}

async function isKnown(token) {
  try {
    await ask('{ me { id } }', { authorization: bearer(token) });
    return true;
  } catch (error) {
    // The token is the only way back to the guest's games: a passing failure must not cost it.
    if (error.code !== 'UNAUTHENTICATED') throw error;
    return false;
  }
}
