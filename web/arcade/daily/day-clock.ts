import type { ScoreDailyBoard } from 'gridcade/client';
import { h } from '../dom.js';
import { onLeave, type Visit } from '../shell/screen.js';
import { hoursMinutesAndSeconds } from '../shell/when.js';

const SECOND_MS = 1000;
const LONGEST_RETRY_MS = 60_000;

/** Counts down to the end of a day, and calls `onNewDay` once the server says that the next has begun. */
export function dayClock(
  visit: Visit,
  kind: string,
  board: ScoreDailyBoard,
  onNewDay: () => unknown,
): HTMLElement {
  const { shell, signal } = visit;
  const time = h('span', { role: 'timer' });
  let timer: number | undefined;
  let endsAt = endOnThisClock(board);
  let retryMs = SECOND_MS;

  const tick = (): void => {
    const leftMs = Math.max(endsAt - Date.now(), 0);
    time.textContent = hoursMinutesAndSeconds(Math.ceil(leftMs / SECOND_MS));
    if (leftMs > 0) timer = window.setTimeout(tick, leftMs % SECOND_MS || SECOND_MS);
    else rollOver().catch(retry);
  };
  const rollOver = async (): Promise<void> => {
    const today = await shell.gridcade.kind(kind).daily({ first: 1 }, { signal });
    if (today.date === board.date) {
      // The browser's clock has been put forward meanwhile.
      endsAt = endOnThisClock(today);
      retry();
    } else await onNewDay();
  };
  const retry = (): void => {
    if (!signal.aborted) timer = window.setTimeout(tick, retryMs);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  };

  tick();
  onLeave(visit, () => clearTimeout(timer));
  return h('span', { className: 'muted day-clock' }, 'Next in ', time);
}

/** The browser's clock may be wrong, so it only measures the time that the server says is left. */
function endOnThisClock({ endsAt, serverTime }: ScoreDailyBoard): number {
  return Date.now() + Date.parse(endsAt) - Date.parse(serverTime);
}
