import type { AnyGame, ScoreDailyBoard } from 'gridcade/client';
import { h } from '../dom.js';
import { cabinetOf } from '../shell/cabinets.js';
import { isOver } from '../shell/games.js';
import { leaderboardEntry } from '../shell/leaderboard-entry.js';
import { pagedList } from '../shell/paged-list.js';
import { revisit } from '../shell/router.js';
import type { Page, Visit } from '../shell/screen.js';
import { addDays, dayText } from '../shell/when.js';
import { about, button, link, page, row, tabs } from '../shell/widgets.js';
import { counted } from '../shell/counted.js';
import { attemptOn, playButton, progressText } from './attempt.js';
import { copyResult } from './copy-result.js';
import { dayClock } from './day-clock.js';
import { streakText } from './standing.js';
import './daily.css';

/** One day's board of a kind's challenge. With no date it is today's. */
export async function dailyScreen(visit: Visit, named?: string, day?: string): Promise<Page> {
  const { shell, signal } = visit;
  const cabinets = shell.cabinets.filter(({ kindInfo }) => kindInfo.daily);
  const cabinet = named ? cabinetOf(named) : cabinets[0];
  if (!cabinet?.kindInfo.daily) {
    const text = `${cabinet?.title ?? 'This server'} has no daily challenge.`;
    return page('Daily challenge', link('Menu', '#/'), h('p', {}, text));
  }
  const { kind } = cabinet;
  const client = shell.gridcade.kind(kind);
  // Only the server knows which day it is.
  const today = await client.daily({}, { signal });
  const board = day && day !== today.date ? await client.daily({ date: day }, { signal }) : today;
  const { date } = board;
  const isToday = board === today;

  const [attempt, list] = await Promise.all([
    attemptOn(visit, board),
    pagedList({
      load: async (after) => (after ? client.daily({ date, after }, { signal }) : board),
      entry: (it) =>
        leaderboardEntry(it, {
          kindInfo: cabinet.kindInfo,
          isMine: it.player.id === shell.player.id,
          hasReplay: !isToday,
        }),
      empty: isToday ? 'Nobody has finished yet.' : 'Nobody finished this day’s challenge.',
    }),
  ]);
  const routeOf = (other: string): string => ['#/daily', other, ...(isToday ? [] : [date])].join('/');
  return page(
    'Daily challenge',
    tabs(
      'Game',
      cabinets.map((it) => [it.title, routeOf(it.kind)]),
      routeOf(kind),
    ),
    days(kind, board, isToday && dayClock(visit, kind, board, revisit)),
    (isToday || attempt) && ownPart(visit, kind, board, attempt, isToday),
    list,
    isToday && h('p', { className: 'muted' }, 'Replays open when the day is over.'),
  );
}

/** Only today has a `clock`, which stands in place of the link to the next day. */
function days(kind: string, { date, players }: ScoreDailyBoard, clock: HTMLElement | false): HTMLElement {
  return h(
    'nav',
    { className: 'days', ariaLabel: 'Day' },
    about(dayText(date), clock && 'Today', counted(players, 'player')),
    link('Previous day', `#/daily/${kind}/${addDays(date, -1)}`),
    clock || link('Next day', `#/daily/${kind}/${addDays(date, 1)}`),
  );
}

function ownPart(
  visit: Visit,
  kind: string,
  board: ScoreDailyBoard,
  attempt: AnyGame | undefined,
  isToday: boolean,
): HTMLElement {
  const best = board.me?.bestStreak ?? 0;
  const streaks = isToday ? [streakText(board), best > 0 && `Best streak ${best}`] : [];
  const hasEnded = attempt !== undefined && isOver(attempt);
  const details = [hasEnded && cabinetOf(kind).summary(attempt), ...streaks];
  return h(
    'section',
    { className: 'row own-day', ariaLabel: 'Your attempt' },
    about(isToday || hasEnded ? progressText(board, attempt) : 'Not finished', ...details),
    row(
      isToday && playButton(visit, kind, board, attempt),
      hasEnded && button('Copy result', () => copyResult(visit.shell, attempt), 'primary'),
    ),
  );
}
