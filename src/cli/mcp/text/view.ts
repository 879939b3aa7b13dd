import type { AnyGame, Seat } from '../../../sdk/client/index.js';
import { isMyTurn, isOver, type Report } from '../model.js';
import { boardLines } from './board.js';
import { eventLines } from './events.js';
import { typeText } from './schema.js';
import { quote, stateLines } from './values.js';

const MAX_LEGAL_LENGTH = 700;
const HOW_TO_WAIT = 'Call look with waitSeconds 30.';

/** Returns a game as its agent sees it: what has happened, how things stand, and what it can do. */
export function viewText({ kind, game, events, notes }: Report): string {
  const { id, seats, description, board, state, clock } = game;
  return [
    `${kind.title}, game ${id}`,
    ...notes,
    ...(seats.length > 1 ? seats.map((seat) => seatLine(seat, game)) : []),
    ...eventLines(events, seats.map(nameOf)),
    // A turn game's board shows its pieces. A tick game keeps what moves in its state.
    ...boardLines(board, clock === 'turn' ? {} : state),
    ...(description ? [quote(description)] : []),
    ...stateLines(state),
    ...clockLines(game),
    statusLine(game),
    ...(isMyTurn(game) ? [`Input: ${typeText(kind.schemas.input)}`, ...legalLines(game)] : []),
  ].join('\n');
}

/** Returns what is said once, when the agent sits down. */
export function invitationText({ id, status, invite, visibility }: AnyGame, url: string): string[] {
  const lines = ['list_kinds has the rules and the legend.'];
  if (status === 'waiting' && invite) lines.push(`A person can join at ${url}/#/join/${id}/${invite}`);
  else if (visibility === 'public') lines.push(`A person can watch at ${url}/#/game/${id}`);
  return lines;
}

function nameOf({ seat, player, bot }: Seat): string {
  return player?.name ?? `${bot ? 'Bot' : 'Seat'} ${seat}`;
}

function seatLine(info: Seat, game: AnyGame): string {
  const { seat, player, bot, team, left, score, outcome, rank } = info;
  if (game.status === 'waiting' && !player && !bot) return `Seat ${seat}: free`;
  const facts = [
    quote(nameOf(info)),
    team !== null && `team ${team}`,
    score !== null && `score ${score}`,
    left && 'has left',
    outcome,
    isOver(game) && rank !== null && `rank ${rank}`,
  ];
  const role = seat === game.mySeat ? ' (you)' : bot ? ' (bot)' : '';
  return `Seat ${seat}${role}: ${facts.filter(Boolean).join(', ')}`;
}

function clockLines(game: AnyGame): string[] {
  const { clock, timer } = game;
  if (isOver(game)) return [];
  const deadline = mySeatOf(game)?.deadline;
  const secondsTo = (time: string): number => Math.max(0, Math.floor((Date.parse(time) - Date.now()) / 1000));
  return [
    clock === 'realtime' && 'This game runs in real time. It does not wait while you think.',
    timer && `The timer ${quote(timer.id)} ends in ${secondsTo(timer.endsAt)} s.`,
    deadline && `You must move within ${secondsTo(deadline)} s.`,
  ].filter((line) => typeof line === 'string');
}

function statusLine(game: AnyGame): string {
  const { status, code, mySeat, toMove, pauseReason, timer } = game;
  if (isOver(game)) return `The game is over. ${resultText(game)}`;
  if (status === 'waiting')
    return `Still waiting for players.${code ? ` The room code is ${code}.` : ''} ${HOW_TO_WAIT}`;
  if (mySeat === null) return 'You have no seat, and can only watch.';
  if (status === 'paused')
    return game.seats.length > 1
      ? `The game is paused (${pauseReason ?? 'player'}). ${HOW_TO_WAIT}`
      : 'The game is paused until you move.';
  if (isMyTurn(game))
    return `It is your turn.${timer ? ' To wait for news, call look with waitSeconds.' : ''}`;
  const others = toMove.length > 0 ? ` for seat ${toMove.join(', ')}` : '';
  return `Still waiting${others}. ${HOW_TO_WAIT}`;
}

function resultText(game: AnyGame): string {
  const outcome = mySeatOf(game)?.outcome;
  return outcome ? `You have ${outcome}.` : `Its status is ${game.status}.`;
}

function mySeatOf({ seats, mySeat }: AnyGame): Seat | undefined {
  return seats.find(({ seat }) => seat === mySeat);
}

function legalLines({ legalInputs, legalLabels }: AnyGame): string[] {
  const lines: string[] = [];
  let length = 0;
  for (const [index, input] of legalInputs.entries()) {
    const label = legalLabels[index];
    const line = label === undefined ? quote(input) : `${quote(input)} ${quote(label)}`;
    length += line.length;
    if (length > MAX_LEGAL_LENGTH && index > 0) break;
    lines.push(line);
  }
  if (lines.length === 0) return [];
  const cut =
    lines.length < legalInputs.length ? `, cut to the first ${lines.length} of ${legalInputs.length}` : '';
  return [`Legal inputs${cut}:`, ...lines];
}
