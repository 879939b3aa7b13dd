import { type ErrorCode, GridcadeError } from 'gridcade/client';
import { labelOf } from '../plain/words.js';

const BUG = 'Something went wrong. Please try again.';

/** For a code whose message names a cause that a player can act on, such as a rule of the game or a limit. */
const asSent = ({ message }: GridcadeError): string => message;

/** The API's messages are written for developers, so most codes get words of their own. */
const WORDS: Record<ErrorCode, string | ((error: GridcadeError) => string)> = {
  INVALID_INPUT: ({ errors, message }) => errors.map(fieldWords).join(' ') || requestWords(message),
  UNAUTHENTICATED: 'You have been signed out. Reload the page to go on.',
  FORBIDDEN: asSent,
  NOT_ALLOWED_IN_RANKED: 'That is not allowed in a ranked game.',
  SEALED: 'That stays hidden until the game has ended. A daily game also waits until its day is over.',
  BANNED: 'You are banned from this arcade.',
  NOT_FOUND: 'That is not here. It may have been deleted, or be private.',
  REVISION_CONFLICT: 'The game has moved on meanwhile. Have a look, and try again.',
  GAME_OVER: 'This game is over.',
  NOT_STARTED: 'This game is still waiting for players.',
  NOT_YOUR_TURN: 'It is not your turn.',
  TOO_LATE: 'That move came too late.',
  GAME_FULL: 'Every seat of this game is taken.',
  SEAT_TAKEN: 'Somebody else has taken that seat.',
  GAME_NOT_OVER: 'This game has not ended yet.',
  WRONG_CLOCK: 'This game cannot be played that way.',
  KIND_NOT_SERVED: 'This game is switched off for now.',
  RULES_CHANGED: 'The rules have changed since this game began, so it cannot be played or shown.',
  LIMIT_EXCEEDED: asSent,
  ILLEGAL_MOVE: asSent,
  INVALID_LEVEL: asSent,
  INVALID_REPLAY: ({ errors, message }) =>
    errors.some((it) => stockWords(it.message))
      ? 'This is not a valid replay. The file may be damaged.'
      : message,
  IDEMPOTENCY_KEY_REUSED: BUG,
  RATE_LIMITED: 'That was too much at once. Wait a moment, and try again.',
  UNAVAILABLE: 'The server is busy or restarting. Try again in a moment.',
  INTERNAL: BUG,
  NETWORK: 'The server cannot be reached. Check your connection, or whether your Wi-Fi wants you to log in.',
};

/** The validator's stock messages, and how to go on after a field's name in their place. */
const FIELD_WORDS: readonly (readonly [stock: RegExp, plain: string])[] = [
  [/^Required$|^Too small: expected string to have >=1 .*/, 'must be filled in'],
  [/^Too big: .* have <=(.+)/, 'can have at most $1'],
  [/^Too small: .* have >=(.+)/, 'needs at least $1'],
  [/^Too (?:big|small): .* have (?:exactly )?(\d.*)/, 'needs exactly $1'],
  [/^Too big: .* be <=(.+)/, 'can be at most $1'],
  [/^Too small: .* be >=(.+)/, 'must be at least $1'],
  [/^Invalid input: expected int\b.*/, 'must be a whole number'],
  [/^(?:Too big|Too small|Invalid|Unknown field)\b.*/s, 'is not valid'],
];

/** Returns what to tell a player of any error. */
export function messageOf(error: unknown): string {
  if (error instanceof GridcadeError) {
    // A later server may have codes that this page does not know.
    const words = Object.hasOwn(WORDS, error.code) ? WORDS[error.code] : BUG;
    return typeof words === 'string' ? words : words(error);
  }
  // The pages throw a plain Error to speak to the player. A TypeError or the like is a bug.
  if (error instanceof Error && error.name === 'Error') return error.message;
  console.warn(error);
  return BUG;
}

function fieldWords({ path, message }: GridcadeError['errors'][number]): string {
  const plain = stockWords(message);
  // Any other message was written for that field, perhaps by the game's studio.
  return plain ? `${fieldName(path)} ${plain}.` : `${fieldName(path)}: ${message.replace(/[^.!?]$/, '$&.')}`;
}

function stockWords(message: string): string | undefined {
  const known = FIELD_WORDS.find(([stock]) => stock.test(message));
  return known && message.replace(...known);
}

/** For a request that was refused before its fields were checked, such as an unreadable file. */
function requestWords(message: string): string {
  if (message.startsWith('The file ')) return message;
  if (message.startsWith('The body is not JSON')) return 'That file is not JSON, so it cannot be read.';
  return 'That is not valid. Check what you entered.';
}

/** Turns `setup.turnSeconds` into "Turn seconds". */
function fieldName(path: string): string {
  return labelOf(path.split(/[.[\]]/).findLast((part) => /\D/.test(part)) ?? 'that');
}
