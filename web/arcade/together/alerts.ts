import type { AnyGame, Gridcade } from 'gridcade/client';
import { h } from '../dom.js';
import { isOver, titleOf } from '../shell/games.js';
import { onLeave, type Visit } from '../shell/screen.js';
import { changeTitle } from '../shell/title.js';
import { button, link } from '../shell/widgets.js';
import { poll } from './poll.js';
import { isContending } from './seats.js';
import './together.css';

/** A real-time game begins 3 s after its last player has come. */
const POLL_MS = 3000;
const MAX_GAMES = 10;

/**
 * Tells the player that a shared game has begun or that it is their turn: in the tab's title, and in a bar if the game
 * is not on screen. It polls, since a stream would tell the other players that this one is at the table.
 */
class Alerts {
  /** The player's shared games that are not over, apart from the one on screen. */
  private elsewhere: readonly AnyGame[] = [];
  private onScreen: AnyGame | undefined;
  /** Whether there may be games that `elsewhere` lacks. With none, nothing is asked of the server. */
  private isStale = true;
  /** The ids of the games that the player last saw waiting. */
  private readonly awaited = new Set<string>();
  private readonly dismissed = new Set<string>();
  private readonly bar = h('div', { className: 'game-alert', role: 'status' });
  private shown: string | undefined;

  start(gridcade: Gridcade): void {
    if (this.bar.isConnected) return;
    document.querySelector('main')?.before(this.bar);
    document.addEventListener('visibilitychange', () => {
      // The player may have joined a game in another tab.
      this.isStale = true;
      this.show();
    });
    poll(() => this.refresh(gridcade), POLL_MS, new AbortController().signal);
  }

  /** Returns the function by which a screen reports the changes of the shared game that it shows. */
  follow(visit: Visit): (game: AnyGame) => void {
    onLeave(visit, () => {
      this.onScreen = undefined;
      this.isStale = true;
      this.show();
    });
    return (game) => {
      if (visit.signal.aborted) return;
      this.onScreen = game;
      this.show();
    };
  }

  private async refresh({ api }: Gridcade): Promise<void> {
    if (!this.isStale && this.elsewhere.length === 0) return;
    this.isStale = false;
    try {
      this.elsewhere = (await api.sharedGames({ first: MAX_GAMES })).items;
    } catch {
      this.isStale = true;
    }
    this.show();
  }

  private show(): void {
    const { onScreen, awaited } = this;
    this.elsewhere = this.elsewhere.filter((game) => game.id !== onScreen?.id && involvesOthers(game));
    for (const game of [onScreen, ...this.elsewhere]) if (game?.status === 'waiting') awaited.add(game.id);
    if (onScreen && onScreen.status !== 'waiting' && !document.hidden) awaited.delete(onScreen.id);

    const other = this.elsewhere.find((game) => this.newsOf(game) && !this.dismissed.has(keyOf(game)));
    changeTitle({ alert: (onScreen && this.newsOf(onScreen)) ?? (other && this.newsOf(other)) });
    this.showBar(other);
  }

  private newsOf(game: AnyGame): string | undefined {
    const mine = game.seats[game.mySeat ?? -1];
    if (!mine || !isContending(mine) || game.status === 'waiting' || isOver(game)) return undefined;
    if (game.toMove.includes(mine.seat)) return 'Your turn';
    if (this.awaited.has(game.id)) return 'Your game has begun';
    return game.clock === 'realtime' && game !== this.onScreen ? 'Your game is under way' : undefined;
  }

  private showBar(game: AnyGame | undefined): void {
    // An unchanged bar is left alone, so that it keeps the focus and is not read out twice.
    const key = game && keyOf(game);
    if (key === this.shown) return;
    this.shown = key;
    if (!game) return this.bar.replaceChildren();
    const dismiss = (): void => {
      this.dismissed.add(keyOf(game));
      this.show();
    };
    this.bar.replaceChildren(
      h('span', {}, `${this.newsOf(game)}: ${titleOf(game)}`),
      link('Go to the game', `#/game/${game.id}`, 'primary'),
      button('Later', dismiss),
    );
  }
}

export const alerts = new Alerts();

/** Bots wait for as long as it takes, unless a turn clock or a timer runs. */
function involvesOthers({ status, seats, mySeat, turnSeconds, timer }: AnyGame): boolean {
  const hasPeople = seats.some(({ seat, player }) => player !== null && seat !== mySeat);
  return status === 'waiting' || hasPeople || turnSeconds !== null || timer !== null;
}

/** Differs from one turn to the next. */
function keyOf({ id, clock, revision }: AnyGame): string {
  return clock === 'turn' ? `${id} ${revision}` : id;
}
