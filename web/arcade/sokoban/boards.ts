import type { SokobanGame } from 'gridcade/client';
import type { Arcade } from '../cabinet.js';
import type { Boards } from '../shell/boards.js';
import { link, select } from '../shell/widgets.js';
import { collectionOf, leaderboardLink } from './levels.js';
import { levelName } from './words.js';

const MEASURES = [
  ['moves', 'Fewest moves'],
  ['pushes', 'Fewest pushes'],
] as const;
const LARGEST_PAGE = 500;

/** Each built-in level has leaderboards. An imported one cannot be played ranked. */
export async function levelBoards(
  { gridcade: { api } }: Arcade,
  path: readonly string[],
  onChoice: () => void,
): Promise<Boards> {
  const collections = (await api.sokobanCollections()).items.filter(({ builtIn }) => builtIn);
  const [collection = collections[0]?.id ?? '', named = '1', measure] = path;
  if (!collections.some(({ id }) => id === collection))
    throw new Error('Only the built-in levels have leaderboards.');
  const levels = await api.sokobanCollectionLevels({ id: collection, first: LARGEST_PAGE });
  let number = Number(named);
  let by: 'moves' | 'pushes' = measure === 'pushes' ? measure : 'moves';
  const choices = [
    select(
      'Collection',
      collections.map(({ id, title }) => [id, title ?? id]),
      collection,
      (id) => location.assign(leaderboardLink(id, 1)),
    ),
    select(
      'Level',
      levels.items.map((level) => [String(level.number), levelName(level)]),
      named,
      (value) => {
        number = Number(value);
        onChoice();
      },
    ),
    select('Order', MEASURES, by, (value) => {
      by = value;
      onChoice();
    }),
  ];
  return {
    choices,
    path: () => [collection, number, by],
    hasPeriods: () => true,
    load: (part) => api.sokobanLeaderboard({ collection, number, by, ...part }),
  };
}

/** Returns a link to the game's leaderboard, which is hidden until its level is known to have one. */
export function boardLink({ gridcade }: Arcade, { daily, setup }: SokobanGame): HTMLElement {
  if (daily) return link('Daily board', `#/daily/sokoban/${daily}`);
  const element = link('Leaderboard', leaderboardLink(setup.collection ?? '', setup.number ?? 1));
  element.hidden = true;
  collectionOf(gridcade.api, setup).then(
    (collection) => (element.hidden = !collection?.builtIn),
    // Play goes on without the link.
    () => undefined,
  );
  return element;
}
