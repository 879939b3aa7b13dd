import type { AnyGame, LiveGameOf, Seat } from 'gridcade/client';
import { type Child, h } from '../dom.js';
import { cabinetOf } from '../shell/cabinets.js';
import { counted } from '../shell/counted.js';
import { ask } from '../shell/dialogs.js';
import { titleOf } from '../shell/games.js';
import { revisit } from '../shell/router.js';
import { onLeave, type Page, type Visit } from '../shell/screen.js';
import { button, page, row } from '../shell/widgets.js';
import { alerts } from './alerts.js';
import { invitation } from './invitation.js';
import { isFree, namesOf } from './seats.js';
import { enterMatch, freeSeat, isMatch, playBots, requestFor, termsOf } from './tables.js';
import { describeTerms } from './terms.js';
import { waitingMatches } from './waiting-matches.js';
import { seatRows, startButtons } from './waiting-seats.js';
import './together.css';

/** Shows who has joined a game, until it begins. For a rematch, `previous` is the game before. */
export async function waitingRoom(visit: Visit, game: AnyGame, previous?: AnyGame): Promise<Page> {
  const needsCode = game.invite !== null && game.code === null && !previous;
  // If this fails, the link and the QR code still work.
  const { code } = needsCode
    ? await visit.shell.gridcade.api.createRoomCode({ id: game.id }).catch(() => game)
    : game;
  return new WaitingRoom(visit, { ...game, code }, previous).page();
}

class WaitingRoom {
  private readonly live: LiveGameOf;
  private readonly isSearching: boolean;
  private readonly progress = h('p', { role: 'status' });
  private readonly seats = h('ol', { className: 'entries', ariaLabel: 'Seats' });
  private readonly buttons = row();
  /** Set once the game has begun, or the player has given up their seat. */
  private isDone = false;

  constructor(
    private readonly visit: Visit,
    private readonly game: AnyGame,
    private readonly previous: AnyGame | undefined,
  ) {
    const { gridcade } = visit.shell;
    this.isSearching = game.mySeat !== null && isMatch(game);
    const live = (this.live = gridcade.watch(game));
    live.on('frame', ({ status, mySeat }) => {
      const hasHost = live.seats.some(({ player }) => player?.id === game.player.id);
      if (status === 'waiting' && (mySeat === null) === (game.mySeat === null) && hasHost) this.show();
      else this.moveOn();
    });
    live.on('connection', () => this.show());
    live.on('error', () => this.moveOn());
    alerts.follow(visit)(game);
    onLeave(visit, () => {
      live.close();
      // Nobody should be paired with a player who has left. If this fails, the seat expires by itself.
      if (this.isSearching && !this.isDone) freeSeat(gridcade, live).catch(() => undefined);
    });
    this.show();
  }

  page(): Page {
    const { visit, game, previous, isSearching } = this;
    const terms = termsOf(game);
    const purpose = previous ? 'Rematch' : isSearching || game.ranked ? 'Quick match' : 'Waiting room';
    return page(
      titleOf(game),
      h('p', { className: 'muted' }, `${purpose} · ${describeTerms(game.kind, terms)}`),
      this.progress,
      game.invite !== null && !previous && invitation(game),
      this.seats,
      this.buttons,
      isSearching &&
        waitingMatches(visit, game.kind, (other) => this.leaveFor(() => enterMatch(visit, other)), terms),
      h(
        'details',
        { className: 'help' },
        h('summary', {}, 'How to play'),
        cabinetOf(game.kind).instructions(),
      ),
    );
  }

  private show(): void {
    const { shell } = this.visit;
    const { seats, mySeat, connection } = this.live;
    const game = { ...this.game, seats: [...seats], mySeat };
    const mayChoose = game.invite !== null && !this.previous;
    const focused = document.activeElement?.closest('.page button');
    this.progress.textContent =
      connection === 'reconnecting' ? 'Connection lost. Reconnecting…' : this.wanted(seats);
    this.seats.replaceChildren(...seatRows(shell, game, mayChoose));
    this.buttons.replaceChildren(...row(...startButtons(shell, game), ...this.otherButtons()).children);
    if (focused?.isConnected === false) this.refocus(focused);
  }

  /** Somebody's arrival must not take the keyboard's place away. */
  private refocus({ ariaLabel, textContent }: Element): void {
    const buttons = [this.seats, this.buttons].flatMap((part) => [...part.querySelectorAll('button')]);
    buttons.find((it) => it.ariaLabel === ariaLabel && it.textContent === textContent)?.focus();
  }

  private wanted(seats: readonly Seat[]): string {
    const present = new Set(seats.map(({ player }) => player?.id));
    const missing = this.previous?.seats.filter(({ player }) => player && !present.has(player.id)) ?? [];
    if (missing.length > 0) return `Waiting for ${namesOf(missing)} to accept…`;
    const free = seats.filter(isFree).length;
    return `${this.isSearching ? 'Looking' : 'Waiting'} for ${counted(free, 'more player')}…`;
  }

  private otherButtons(): Child[] {
    const { shell } = this.visit;
    const { id, kind, mySeat, ranked } = this.game;
    if (mySeat === null)
      return [!ranked && button('Take a seat', () => shell.gridcade.api.joinGame({ id }), 'primary')];
    const againstBots = async (): Promise<void> =>
      shell.play(await playBots(shell.gridcade, requestFor(kind, termsOf(this.game))));
    const leave = async (): Promise<void> => {
      if (this.isSearching || (await confirmLeaving(this.live)))
        await this.leaveFor(() => location.replace(`#/new/${kind}`));
    };
    return [
      ranked &&
        cabinetOf(kind).kindInfo.hasBot &&
        button('Play bots, unranked', () => this.leaveFor(againstBots)),
      button(this.isSearching ? 'Stop looking' : 'Leave', leave),
    ];
  }

  /** Frees the seat and goes on to `next`. It does neither once the game has begun, which would forfeit it. */
  private async leaveFor(next: () => Promise<void> | void): Promise<void> {
    if (this.isDone) return;
    this.isDone = true;
    const { gridcade } = this.visit.shell;
    await freeSeat(gridcade, this.live).catch((error: unknown) => {
      this.reopen();
      throw error;
    });
    try {
      await next();
    } catch (error) {
      location.replace(`#/new/${this.game.kind}`);
      throw error;
    }
  }

  private moveOn(): void {
    if (this.isDone) return;
    this.isDone = true;
    this.reopen();
  }

  private reopen(): void {
    if (this.previous) location.replace(`#/game/${this.game.id}`);
    else revisit();
  }
}

function confirmLeaving({ seats }: LiveGameOf): Promise<boolean> {
  const isLast = seats.filter(({ player }) => player).length === 1;
  const cost = isLast ? 'Nobody else is here, so the game and its invite end.' : 'Your seat becomes free.';
  return ask({ title: 'Leave this game?', confirm: 'Leave' }, h('p', {}, cost));
}
