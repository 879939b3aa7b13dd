import type { LiveGame, Steer } from 'gridcade/client';

const OPPOSITES: Partial<Record<Steer, Steer>> = { up: 'down', down: 'up', left: 'right', right: 'left' };
/** For this long a move may still be on its way, and says more about the heading than the last frame does. */
const IN_FLIGHT_MS = 400;

/** Turning straight back on a trail costs a life and is always a slip of the finger. */
export function refuseAboutTurns(live: LiveGame<'xonix'>): (steer: Steer) => boolean {
  let sent: { steer: Steer; atMs: number } | undefined;
  return (steer) => {
    const { x, y, direction } = live.state.player;
    const heading = sent && performance.now() - sent.atMs < IN_FLIGHT_MS ? sent.steer : direction;
    if (live.board[y]?.[x] === '+' && (steer === 'none' || steer === OPPOSITES[heading])) return false;
    sent = { steer, atMs: performance.now() };
    return true;
  };
}
