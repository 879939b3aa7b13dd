import type { ScoreDailyBoard } from 'gridcade/client';
import type { ServedCabinet } from '../cabinet.js';
import { h } from '../dom.js';
import type { Visit } from '../shell/screen.js';
import { dayText } from '../shell/when.js';
import { about, link, row } from '../shell/widgets.js';
import { attemptOn, playButton, progressText } from './attempt.js';
import { dayClock } from './day-clock.js';
import { streakText } from './standing.js';
import './daily.css';

interface Challenge {
  readonly kind: string;
  readonly board: ScoreDailyBoard;
  readonly element: HTMLLIElement;
}

/** The menu's list of today's challenges. It is hidden if the server has none. */
export async function todaySection(visit: Visit): Promise<HTMLElement> {
  const cabinets = visit.shell.cabinets.filter(({ kindInfo }) => kindInfo.daily);
  const section = h('section', { className: 'today', ariaLabel: 'Today', hidden: true });
  const fill = async (): Promise<void> => {
    const challenges = await Promise.all(cabinets.map((cabinet) => challengeOf(visit, cabinet)));
    // Every kind has the same day.
    const [first] = challenges;
    if (!first) return;
    const date = h('span', { className: 'muted' }, dayText(first.board.date));
    section.replaceChildren(
      row(h('h2', {}, 'Today'), date, dayClock(visit, first.kind, first.board, fill)),
      h('ul', { className: 'entries' }, ...challenges.map(({ element }) => element)),
    );
    section.hidden = false;
  };
  // The rest of the menu is of use without it.
  await fill().catch((error: unknown) => visit.shell.fail(error));
  return section;
}

async function challengeOf(visit: Visit, { kind, title }: ServedCabinet): Promise<Challenge> {
  const board = await visit.shell.gridcade.kind(kind).daily({ first: 1 }, { signal: visit.signal });
  const attempt = await attemptOn(visit, board);
  const toBoard = link('Board', `#/daily/${kind}`);
  toBoard.ariaLabel = `Daily board of ${title}`;
  const element = h(
    'li',
    {},
    about(title, progressText(board, attempt), streakText(board)),
    row(playButton(visit, kind, board, attempt), toBoard),
  );
  return { kind, board, element };
}
