import type { AnyGame, Seat } from 'gridcade/client';
import { type Child, h } from '../dom.js';
import { isOver } from '../shell/games.js';
import type { GameSession } from '../shell/play/game-session.js';
import type { Visit } from '../shell/screen.js';
import { watchRatings } from './ratings.js';
import { departureOf, isDisconnected, nameOf, teamOf } from './seats.js';
import { turnClocks } from './turn-clock.js';
import './together.css';

const PLACES = new Intl.PluralRules('en', { type: 'ordinal' });
const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };

/** Shows who plays, whose turn it is, who is away or out, the clocks and, at the end, each player's result. */
export function seatStrip(visit: Visit, session: GameSession): HTMLElement {
  const element = h('ol', { className: 'seat-strip' });
  const clockTo = turnClocks(visit);
  let readRatings = session.game.ranked && watchRatings(visit, session.game);
  let ratings: ReadonlyMap<string, string> = new Map();
  let { timer } = session.game;

  const clock = (end: string | null): Child =>
    end !== null && session.live.connection !== 'reconnecting' && clockTo(end);
  const chip = (seat: Seat): HTMLLIElement => {
    const { mySeat, toMove, status } = session.game;
    const notes = [...notesOn(seat, session.game), ratings.get(seat.player?.id ?? '')].filter(Boolean);
    return h(
      'li',
      { ariaCurrent: status === 'playing' && toMove.includes(seat.seat) ? 'true' : null },
      seat.rank !== null && h('b', {}, `${seat.rank}${SUFFIXES[PLACES.select(seat.rank)] ?? 'th'}`),
      h('bdi', { title: nameOf(seat) }, nameOf(seat)),
      seat.seat === mySeat && h('small', {}, '(you)'),
      notes.length > 0 && h('small', {}, notes.join(' · ')),
      clock(seat.deadline),
    );
  };
  const show = (): void => {
    const { seats, status, turnSeconds } = session.game;
    element.ariaLabel = status === 'finished' ? 'Result' : 'Seats';
    element.classList.toggle('result', status === 'finished');
    element.classList.toggle('timed', turnSeconds !== null && !isOver(session.game));
    element.replaceChildren(...seats.toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0)).map(chip));
    if (timer) element.append(h('li', { className: 'game-timer' }, 'Time left', clock(timer.endsAt)));
  };

  session.live.on('frame', (frame) => {
    if (frame.timer?.endsAt === timer?.endsAt) return;
    timer = frame.timer;
    show();
  });
  session.observe(() => {
    show();
    if (!readRatings || session.game.status !== 'finished') return;
    readRatings().then(
      (read) => {
        ratings = read;
        show();
      },
      (error: unknown) => visit.shell.fail(error),
    );
    readRatings = false;
  });
  return element;
}

function notesOn(seat: Seat, game: AnyGame): (string | false)[] {
  const { left, bot, outcome, score, rank } = seat;
  const always = [teamOf(seat), departureOf(seat)];
  if (isOver(game))
    return [...always, rank !== null && score !== null && `score ${score.toLocaleString('en')}`];
  return [
    ...always,
    left && bot && 'a bot plays on',
    !left && outcome !== null && (outcome === 'won' ? 'has won' : 'out'),
    seat.seat !== game.mySeat && isDisconnected(seat) && 'disconnected',
  ];
}
