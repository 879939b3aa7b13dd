import type { SokobanGame, SokobanLevel } from 'gridcade/client';
import { h } from '../dom.js';
import { thumbnail } from './thumbnail.js';
import { counted } from '../shell/counted.js';
import { effort, levelName } from './words.js';

export interface LevelCard {
  readonly level: SokobanLevel;
  readonly unfinished: SokobanGame | undefined;
  /** Whether the unfinished game has moves that the server does not have. */
  readonly isUnsaved: boolean;
  readonly leaderboard: string | undefined;
  readonly play: () => void;
}

export function levelCard({ level, unfinished, isUnsaved, leaderboard, play }: LevelCard): HTMLElement {
  const name = levelName(level);
  const { myBest, boxCount } = level;
  const moves = unfinished?.state.moves ?? 0;
  return h(
    'li',
    { className: myBest ? 'solved' : '' },
    h(
      'button',
      { onclick: play, title: name },
      thumbnail(unfinished?.board ?? level.board),
      h('strong', {}, name),
      myBest && h('small', { className: 'best' }, `✓ ${effort(myBest)}`),
      isUnsaved && h('small', { className: 'begun' }, 'Has unsaved moves'),
      moves > 0 && !isUnsaved && h('small', { className: 'begun' }, `Continue at move ${moves}`),
      !myBest && moves === 0 && h('small', {}, counted(boxCount, 'box', 'boxes')),
    ),
    leaderboard && h('a', { href: leaderboard, ariaLabel: `Leaderboard of ${name}` }, 'Leaderboard'),
  );
}
