import type { AnyGame, Seat } from 'gridcade/client';
import type { Message } from '../shell/play/message.js';
import type { GameSession } from '../shell/play/game-session.js';
import { departureOf, isContending, isDisconnected, nameOf, namesOf } from './seats.js';

/** Returns the message for a game of several seats. */
export function tableMessage(session: GameSession): Message | undefined {
  const { game } = session;
  const { status, seats, mySeat, toMove } = game;
  if (status === 'aborted')
    return { heading: 'Called off', text: 'The game could not go on, and does not count.' };
  if (status === 'finished') return { heading: verdict(game), text: departures(seats, mySeat) };
  const mine = seats[mySeat ?? -1];
  if (mine && !isContending(mine)) {
    const heading = mine.outcome === 'won' ? 'You won!' : 'You are out';
    return { heading, text: `${departures([mine], mySeat)} The others play on.`.trim() };
  }
  if (status === 'paused') return pause(session);
  if (mine && toMove.includes(mine.seat)) return { heading: 'Your turn' };
  if (toMove.length > 0)
    return {
      heading: `Waiting for ${namesOf(seats.filter(({ seat }) => toMove.includes(seat)))}`,
      isQuiet: true,
    };
  const missed = seats.filter((seat) => seat !== mine && isDisconnected(seat));
  if (missed.length === 0) return undefined;
  return { heading: `${namesOf(missed)} ${missed.length === 1 ? 'is' : 'are'} disconnected`, isQuiet: true };
}

function pause({ game, lostPlay }: GameSession): Message | undefined {
  const text = 'It goes on by itself once its players are back.';
  switch (game.pauseReason) {
    case null:
      return undefined;
    case 'starting':
      return { place: 'call', heading: 'Get ready' };
    case 'overload':
      return {
        heading: 'The server is busy',
        text: 'It paused this game, which used more than its share of the server’s time. Play resumes by itself.',
      };
    case 'restart':
      return { heading: 'The server restarted', text: `${lostPlay.describe(game)} ${text}` };
    default:
      return { heading: 'The game waits', text };
  }
}

function verdict({ seats, mySeat }: AnyGame): string {
  const winners = seats.filter(({ outcome }) => outcome === 'won');
  if (winners.some(({ seat }) => seat === mySeat)) return 'You won!';
  if (winners.length > 0) return `${namesOf(winners)} won`;
  const concerned = seats.filter(({ seat }) => mySeat === null || seat === mySeat);
  return concerned.some(({ outcome }) => outcome === 'drawn') ? 'A draw' : 'Game over';
}

function departures(seats: readonly Seat[], mySeat: number | null): string {
  return seats
    .filter(({ left }) => left)
    .map((seat) => `${seat.seat === mySeat ? 'You' : nameOf(seat)} ${departureOf(seat)}.`)
    .join(' ');
}
