import type { AnyGame } from 'gridcade/client';
import { copyResult } from '../../daily/copy-result.js';
import { tableMessage } from '../../together/messages.js';
import { cabinetOf } from '../cabinets.js';
import { isOver, isSealed, leaderboardOf, playAgain } from '../games.js';
import { messageOf } from '../notices.js';
import { button, link } from '../widgets.js';
import type { Message } from './message.js';
import type { GameSession } from './game-session.js';

const touchOnly = matchMedia('(hover: none) and (pointer: coarse)');

/** Returns a message that says why the game is not moving, and what to do next. */
export function messageFor(session: GameSession): Message | undefined {
  const { game, live, failure, countdown } = session;
  if (failure) {
    const [heading, text] =
      failure.code === 'NOT_FOUND'
        ? ['This game is gone', 'It was deleted, or made private.']
        : ['This game cannot be shown', messageOf(failure)];
    return { place: 'card', heading, text, actions: [link('Menu', '#/', 'primary')] };
  }
  const playsOffline = session.isSeated && cabinetOf(game.kind).sendUnsaved !== undefined;
  if (live.connection === 'reconnecting' && !playsOffline) {
    const text = session.isUnstoppable
      ? 'Reconnecting… The game may be going on without you.'
      : 'Reconnecting…';
    return { heading: 'Connection lost', text };
  }
  if (session.isShared) return tableMessage(session);
  if (isOver(game)) return ending(session);
  if (game.status !== 'paused') return undefined;
  if (!session.isSeated) return { heading: 'Paused', text: `Waiting for ${game.player.name}.` };
  return countdown.count > 0 ? { place: 'call', heading: String(countdown.count) } : pause(session);
}

function pause({ game, lostPlay }: GameSession): Message {
  const warning = pauseWarning(game);
  const howToResume = `${touchOnly.matches ? 'Tap Resume' : 'Press P'}, or make a move.`;
  switch (game.pauseReason) {
    case 'new':
      return { heading: 'Ready?', text: howToStart(game) };
    case 'restart':
      return { heading: 'The server restarted', text: lostPlay.describe(game) + warning };
    case 'absent':
      return {
        heading: 'Paused',
        text: (lostPlay.describeDrop(game) ?? 'The game waited while you were away.') + warning,
      };
    case 'overload':
      return {
        heading: 'The server is busy',
        text: `It paused this game, which used more than its share of the server’s time. ${howToResume}${warning}`,
      };
    default:
      return { heading: 'Paused', text: howToResume + warning };
  }
}

function howToStart({ kind }: AnyGame): string {
  const isSteered = Object.hasOwn(cabinetOf(kind).kindInfo.schemas.input.properties ?? {}, 'direction');
  if (!isSteered) return 'Make a move to start.';
  return touchOnly.matches ? 'Swipe to start.' : 'Press an arrow key to start.';
}

function pauseWarning({ pausesLeft, daily }: AnyGame): string {
  if (pausesLeft === null) return '';
  if (daily)
    return pausesLeft < 0
      ? ' With this many pauses, its result does not go on the daily board.'
      : ` Pauses left for the daily board: ${pausesLeft}. Each minute of play adds one.`;
  return pausesLeft < 0
    ? ' With this many pauses, its result goes on the stepped leaderboard.'
    : ` Pauses left for the real-time leaderboard: ${pausesLeft}. Each minute of play adds one.`;
}

function ending({ game, isSeated, shell, lostPlay }: GameSession): Message | undefined {
  const cabinet = cabinetOf(game.kind);
  if (cabinet.canUndo) return undefined;
  const again = async (): Promise<void> => shell.play(await playAgain(shell.gridcade, game));
  const leaderboard = leaderboardOf(game);
  return {
    place: 'card',
    heading: verdict(game, isSeated ? 'You' : game.player.name),
    text: [cabinet.summary(game), lostPlay.describeDrop(game)].filter(Boolean).join('. '),
    actions: [
      game.daily
        ? isSeated && button('Copy result', () => copyResult(shell, game), 'primary')
        : button(isSeated ? 'Play again' : 'Have a go', again, 'primary'),
      !isSealed(game) && link('Replay', `#/replay/${game.id}`),
      leaderboard && link(game.daily ? 'Daily board' : 'Leaderboard', leaderboard),
    ],
  };
}

function verdict({ status }: AnyGame, player: string): string {
  if (status === 'won') return `${player} won!`;
  if (status === 'drawn') return 'A draw';
  return status === 'aborted' ? 'Called off' : 'Game over';
}
