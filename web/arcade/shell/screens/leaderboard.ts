import type { Gridcade } from 'gridcade/client';
import type { KindInfo } from '../../cabinet.js';
import { h } from '../../dom.js';
import type { Boards } from '../boards.js';
import { cabinetOf } from '../cabinets.js';
import { hasRankings } from '../games.js';
import { leaderboardEntry } from '../leaderboard-entry.js';
import { pagedList } from '../paged-list.js';
import type { Page, Visit } from '../screen.js';
import { Slot } from '../slot.js';
import { link, page, row, select, tabs } from '../widgets.js';

const CLOCKS = [
  ['realtime', 'Real time'],
  ['stepped', 'Stepped, for bots'],
] as const;
const SCORES = ['turn', 'Best scores'] as const;
const RATINGS = ['ratings', 'Ratings'] as const;
const PERIODS = [
  ['all', 'All time'],
  ['week', 'This week'],
  ['day', 'Today'],
] as const;
const NO_RESULTS = { all: 'No results yet.', week: 'No results this week.', day: 'No results today.' };
const VIEWS = [
  ['top', 'From the top'],
  ['me', 'Around me'],
] as const;
/** Few enough for your own row to be in sight. */
const AROUND_YOU = 7;

export async function leaderboardScreen(
  { shell }: Visit,
  named: string = (shell.cabinets.find(hasRankings) ?? shell.cabinets[0])?.kind ?? '',
  ...path: string[]
): Promise<Page> {
  const cabinet = cabinetOf(named);
  const { kind, title, kindInfo } = cabinet;
  if (!hasRankings(cabinet))
    return page('Leaderboards', link('Menu', '#/'), h('p', {}, `${title} keeps no scores or ratings.`));
  const slot = new Slot();
  slot.element.ariaLive = 'polite';

  const list = (): Promise<HTMLElement> =>
    pagedList({
      load: (after) =>
        boards.load({ period, after, ...(view === 'me' && !after && { around: 'me', first: AROUND_YOU }) }),
      entry: (it) => leaderboardEntry(it, { kindInfo, isMine: it.player.id === shell.player.id }),
      empty:
        view === 'me'
          ? 'You are not on this board. Finish a ranked game to get on it.'
          : `${NO_RESULTS[boards.hasPeriods() ? period : 'all']} Finish a ranked game, and the top is yours.`,
    });
  const fill = (): Promise<void> => {
    periods.hidden = !boards.hasPeriods();
    return slot.fill(list);
  };
  // In place rather than by a new route, so that the control in use keeps the focus.
  const onChoice = (): void => {
    history.replaceState(null, '', ['#/leaderboard', kind, ...boards.path(), period, view].join('/'));
    void fill();
  };
  const boards =
    (await cabinet.boards?.(shell, path, onChoice)) ?? kindBoards(shell.gridcade, kindInfo, path, onChoice);
  const [namedPeriod, namedView] = path.slice(boards.path().length);
  let [period] = PERIODS.find(([value]) => value === namedPeriod) ?? PERIODS[0];
  let [view] = VIEWS.find(([value]) => value === namedView) ?? VIEWS[0];
  const periods = select('Period', PERIODS, period, (value) => {
    period = value;
    onChoice();
  });
  periods.title = 'Days are in UTC, and weeks start on Monday.';
  const views = select('Show', VIEWS, view, (value) => {
    view = value;
    onChoice();
  });
  await fill();

  const games = shell.cabinets
    .filter(hasRankings)
    .map((it) => [it.title, `#/leaderboard/${it.kind}`] as const);
  return page(
    'Leaderboards',
    tabs('Game', games, `#/leaderboard/${kind}`),
    row(...boards.choices, periods, views),
    slot.element,
  );
}

/** A kind's scores, on each of its clocks, and its ratings. */
function kindBoards(gridcade: Gridcade, kindInfo: KindInfo, [named]: string[], onChoice: () => void): Boards {
  const client = gridcade.kind(kindInfo.kind);
  const scores = kindInfo.pace === 'tick' ? CLOCKS : [SCORES];
  const options = [...(kindInfo.hasLeaderboard ? scores : []), ...(kindInfo.hasRatings ? [RATINGS] : [])];
  let [board] = options.find(([value]) => value === named) ?? options[0] ?? SCORES;
  const choice = select(kindInfo.hasRatings ? 'Board' : 'Clock', options, board, (value) => {
    board = value;
    onChoice();
  });
  return {
    choices: options.length > 1 ? [choice] : [],
    path: () => [board],
    hasPeriods: () => board !== 'ratings',
    load: ({ period, ...part }) =>
      board === 'ratings'
        ? client.ratings(part)
        : client.leaderboard({ clock: board === 'turn' ? undefined : board, period, ...part }),
  };
}
