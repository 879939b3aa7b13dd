import type { XonixEvent } from 'gridcade/client';
import type { Moment } from '../cabinet.js';
import { afterglow, type VisualEffects, ripple, risingWords } from '../realtime/visual-effects.js';
import { clamp } from '../realtime/geometry.js';
import { cellsOf, columnsOf, gainedCells } from '../realtime/grid.js';
import { reducedMotion } from '../settings.js';
import { TRAIL_COLOUR } from './sprites.js';

const COLUMNS_PER_LETTER = 55;
const RED = '#ff5148';
const CAUSES: Readonly<Record<string, string>> = { time: 'OUT OF TIME', trail: 'CROSSED YOUR TRAIL' };

/** Shows what an event did, and where. */
export function celebrate(
  effects: VisualEffects,
  event: XonixEvent,
  { board }: Moment<'xonix'>,
  before: Moment<'xonix'>,
): void {
  const [columns, rows] = [columnsOf(before.board), before.board.length];
  const { player, stage } = before.state;
  const at = { x: (event.x ?? player.x) + 0.5, y: (event.y ?? player.y) + 0.5 };
  const size = columns / COLUMNS_PER_LETTER;
  const note = (words: string, colour: string): void => {
    const inside = { x: clamp(at.x, 5 * size, columns - 5 * size), y: clamp(at.y - 1, 4 * size, rows) };
    effects.add(1100, risingWords(words, colour, inside, size));
  };

  switch (event.type) {
    case 'area_captured': {
      const gained = gainedCells(before.board, board, '#');
      if (!reducedMotion.matches) effects.add(550, afterglow(gained, '#d8ffff'));
      if (event.points) note(`+${event.points.toLocaleString('en')}`, '#fff');
      break;
    }
    case 'gift_appeared':
      effects.add(700, ripple(at, '#fff'));
      break;
    case 'gift_collected':
      note(event.subject?.toUpperCase() ?? '', TRAIL_COLOUR);
      break;
    case 'enemy_killed':
      effects.add(500, ripple(at, TRAIL_COLOUR));
      note(`+${event.points ?? 0}`, TRAIL_COLOUR);
      break;
    case 'life_lost':
      effects.add(900, afterglow(cellsOf(before.board, '+'), RED));
      effects.add(900, ripple(at, RED));
      break;
    case 'stage_cleared':
      announce(effects, before, `STAGE ${stage} CLEAR`, TRAIL_COLOUR);
      break;
    case 'game_over':
      break;
  }
}

/** Names the cause of a death only once the server has confirmed it, since a prediction may be taken back. */
export class DeathAnnouncer {
  private pending: { readonly words: string; readonly tick: number; readonly lives: number } | undefined;

  constructor(private readonly effects: VisualEffects) {}

  reach(moment: Moment<'xonix'>, before: Moment<'xonix'> | undefined): void {
    const { events, state, confirmedTick } = moment;
    const death = events.find(({ type }) => type === 'life_lost');
    // A death that follows a wrongly predicted one comes without its event, and so without a cause.
    if (death || (before && state.lives < before.state.lives)) {
      const words = death ? (CAUSES[death.subject ?? ''] ?? 'CAUGHT') : 'LIFE LOST';
      this.pending = { words, tick: death?.tick ?? state.tick, lives: state.lives };
    }
    if (!before || state.lives !== this.pending?.lives) this.pending = undefined;
    if (!this.pending || (confirmedTick ?? Infinity) < this.pending.tick) return;
    announce(this.effects, moment, this.pending.words, RED);
    this.pending = undefined;
  }
}

function announce(effects: VisualEffects, { board }: Moment<'xonix'>, words: string, colour: string): void {
  const columns = columnsOf(board);
  const middle = { x: columns / 2, y: board.length / 2 };
  effects.add(1800, risingWords(words, colour, middle, (2 * columns) / COLUMNS_PER_LETTER));
}
