import type { Ratings, ScoreLeaderboardEntry } from 'gridcade/client';
import type { KindInfo } from '../cabinet.js';
import { h } from '../dom.js';
import { cabinetOf } from './cabinets.js';
import { counted } from './counted.js';
import { scoreText } from './score.js';
import { when } from './when.js';
import { about, link } from './widgets.js';

/** A kind's own leaderboard may have other figures in place of a score. */
type Result = Omit<ScoreLeaderboardEntry, 'score'> & { readonly score?: number };

export type Entry = Result | Ratings['items'][number];

/** A row of a leaderboard, of ratings or of a day's board. */
export function leaderboardEntry(
  it: Entry,
  { kindInfo, isMine, hasReplay = true }: { kindInfo: KindInfo; isMine: boolean; hasReplay?: boolean },
): HTMLLIElement {
  const name = isMine ? `${it.player.name} (you)` : it.player.name;
  const rank = h('span', { className: 'rank' }, String(it.rank));
  const own = { ariaCurrent: isMine ? 'true' : null };
  if ('rating' in it)
    return h('li', own, rank, about(`Rating ${it.rating.toLocaleString()}`, name, counted(it.games, 'game')));
  const result = cabinetOf(kindInfo.kind).figuresOf?.(it) ?? scoreText(kindInfo, it.score ?? 0);
  const replay = hasReplay && link('Replay', `#/replay/${it.gameId}`);
  return h('li', own, rank, about(result, name, when(it.at)), replay);
}
