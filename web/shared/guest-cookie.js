// A copy of the guest's token, which outlasts the browser's storage: see GuestCookieController.
import { HOME } from './home.js';

const ROUTE = `${HOME}/guest/cookie`;

/** Returns '' if there is none. It rejects if the server cannot say, since a new guest would then replace the copy. */
export async function tokenFromCookie() {
  const response = await fetch(ROUTE);
  if (!response.ok) throw new Error(`The server responded with HTTP ${response.status}.`);
  return response.text();
}

/** An empty token removes the copy. A failure is made up for by the next visit. */
export function copyToCookie(token) {
  const headers = { authorization: `Bearer ${token}` };
  fetch(ROUTE, { method: 'PUT', headers, keepalive: true }).catch(() => undefined);
}
