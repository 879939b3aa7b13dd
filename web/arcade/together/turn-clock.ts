import { h } from '../dom.js';
import { onLeave, type Visit } from '../shell/screen.js';
import { onThisClock } from '../shell/server-time.js';
import { minutesAndSeconds } from '../shell/when.js';

const SECOND = 1000;
const HURRY_SECONDS = 10;

/** Returns a factory of clocks that count down to the server's deadlines, even on a device whose time is wrong. */
export function turnClocks(visit: Visit): (deadline: string) => HTMLElement {
  const clocks = new Set<HTMLTimeElement>();
  const show = (clock: HTMLTimeElement): void => {
    const seconds = Math.max(0, Math.floor((onThisClock(clock.dateTime) - Date.now()) / SECOND));
    clock.textContent = timeLeft(seconds);
    clock.classList.toggle('hurry', seconds < HURRY_SECONDS);
  };
  const timer = setInterval(() => {
    for (const clock of clocks) {
      if (clock.isConnected) show(clock);
      else clocks.delete(clock);
    }
  }, SECOND / 4);
  onLeave(visit, () => clearInterval(timer));

  return (dateTime) => {
    const clock = h('time', { dateTime, role: 'timer' });
    clocks.add(clock);
    show(clock);
    return clock;
  };
}

function timeLeft(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return minutesAndSeconds(seconds);
}
