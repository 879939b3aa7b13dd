import type { Ratings, ScoreLeaderboardEntry, SokobanLeaderboardEntry } from 'gridcade/client';
import type { KindInfo } from '../cabinet.js';
import { h } from '../dom.js';
import { counted, effort } from '../sokoban/words.js';
import { scoreText } from './score.js';
import { when } from './when.js';
import { about, link } from './widgets.js';

export type Entry = ScoreLeaderboardEntry | SokobanLeaderboardEntry | Ratings['items'][number];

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
  // A daily Sokoban result also has a score, which only repeats its moves.
  const result = 'moves' in it ? effort(it) : scoreText(kindInfo, it.score);
  const replay = hasReplay && link('Replay', `#/replay/${it.gameId}`);
  return h('li', own, rank, about(result, name, when(it.at)), replay);
}
