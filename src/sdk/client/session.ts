import type { ServedKinds } from './served-kinds.js';
import type { Socket } from './socket.js';

/** What the live games of one client share. */
export interface Session {
  readonly socket: Socket;
  readonly kinds: ServedKinds;
  readonly retries: number;
}
