import { Gridcade } from 'gridcade/client';
// Only the types are imported, so the rules stay out of the bundle.
import type connectFour from '../games/connect-four.js';

export const gridcade = new Gridcade<typeof connectFour>({
  url: import.meta.env.VITE_GRIDCADE_URL ?? 'http://localhost:8080',
  // Each tab is another player, so that you can be your own friend. A real game would use localStorage.
  storage: sessionStorage,
});
