import type { Outcome } from '../definition/definition.js';
import { decisionOf, departureOf, type Outcomes, type Roster, seatsIn } from './roster.js';

/** How a seat stands. It has an outcome once it is decided, and a rank once the game has ended. */
export interface Standing {
  readonly outcome: Outcome | null;
  readonly score: number | null;
  readonly rank: number | null;
}

/** What the rules say of the seats, besides their outcomes. */
export interface SeatFacts {
  /** A seat with no team is one by itself. */
  teamOf(seat: number): number;
  /** Its score, with a sign that makes higher better. */
  meritOf(seat: number): number;
}

/** Compared from the left, and higher is better. */
type Merit = readonly [worth: number, timing: number, score: number];

const WORTH: Readonly<Record<Outcome, number>> = { won: 1, drawn: 0, lost: -1 };
const WORTH_OF_LEAVING = -2;

/**
 * Returns every seat's outcome, or null if the game goes on. `byRules` has what the rules have decided so far.
 * `outlastsForfeits` tells whether the game can go on without a seat that has forfeited.
 */
export function finalOutcomes(
  roster: Roster,
  byRules: Outcomes,
  facts: SeatFacts,
  outlastsForfeits: boolean,
): Outcome[] | null {
  const seats = seatsIn(roster);
  const forfeited = seats.filter((seat) => departureOf(roster, seat)?.isForfeit);
  const outcomes = byRules.map((outcome, seat) => (forfeited.includes(seat) ? 'lost' : outcome));
  const undecided = seats.filter((seat) => !outcomes[seat]);
  const filled = (rest: Outcome): Outcome[] => outcomes.map((outcome) => outcome ?? rest);
  const isOfRelease110 = roster.departures.every(({ reason }) => reason === null);
  if (forfeited.length > 0 && isOfRelease110 && forfeited.length === seats.length - 1)
    return seats.map((seat) => (forfeited.includes(seat) ? 'lost' : 'won'));

  // Only an opponent's forfeit can give a win, and only while a human is left.
  const mayGain = (seat: number): boolean =>
    !isOfRelease110 && !roster.end && forfeited.some((other) => facts.teamOf(other) !== facts.teamOf(seat));
  if (undecided.length > 0) {
    if (undecided.every(mayGain) && isOneTeam(undecided, facts)) return filled('won');
    if (roster.end) return filled('drawn');
    if (forfeited.length === 0 || outlastsForfeits) return null;
    // The leaver's team loses too, or a team that is behind could force a draw.
    const others = undecided.filter((seat) =>
      forfeited.every((it) => facts.teamOf(it) !== facts.teamOf(seat)),
    );
    if (others.length === 0) return filled('drawn');
    const ofOthers = others.every(mayGain) && isOneTeam(others, facts) ? 'won' : 'drawn';
    return outcomes.map((outcome, seat) => outcome ?? (others.includes(seat) ? ofOthers : 'lost'));
  }

  const isWinVacant =
    !outcomes.includes('won') && forfeited.some((seat) => (byRules[seat] ?? 'won') === 'won');
  const heirs = seats.filter(
    (seat) => !forfeited.includes(seat) && !decisionOf(roster, seat) && mayGain(seat),
  );
  return isWinVacant ? withBestPromoted(filled('lost'), heirs, roster, facts) : filled('lost');
}

/** The best of the heirs win together with their team. If several teams tie for that, they have drawn. */
function withBestPromoted(outcomes: Outcome[], heirs: number[], roster: Roster, facts: SeatFacts): Outcome[] {
  const ranks = ranksOf(roster, outcomes, facts);
  const top = Math.min(...ranks.filter((_, seat) => heirs.includes(seat)));
  const best = heirs.filter((seat) => ranks[seat] === top);
  const isPromoted = (seat: number): boolean =>
    heirs.includes(seat) && best.some((other) => facts.teamOf(other) === facts.teamOf(seat));
  return outcomes.map((outcome, seat) =>
    isPromoted(seat) ? (isOneTeam(best, facts) ? 'won' : 'drawn') : outcome,
  );
}

function isOneTeam(seats: readonly number[], facts: SeatFacts): boolean {
  return new Set(seats.map((seat) => facts.teamOf(seat))).size === 1;
}

/** What is final of a seat's outcome while the game goes on. */
export function outcomeSoFar(roster: Roster, seat: number): Outcome | null {
  return departureOf(roster, seat)?.isForfeit ? 'lost' : decisionOf(roster, seat);
}

/**
 * Ranks by outcome, then by when it was decided, then by score. Ties share a rank. Those who forfeited come last,
 * later ones higher, and with `leaversLast` so do those whose leaving the rules dealt with.
 */
export function ranksOf(
  roster: Roster,
  outcomes: readonly Outcome[],
  facts: SeatFacts,
  leaversLast = false,
): number[] {
  const merits = outcomes.map((outcome, seat): Merit => {
    const departure = departureOf(roster, seat);
    if (departure && (departure.isForfeit || leaversLast))
      return [WORTH_OF_LEAVING, roster.departures.indexOf(departure), 0];
    const order = roster.decisions.findIndex((decision) => decision[seat]);
    // An earlier win and a later loss are better.
    return [
      WORTH[outcome],
      -WORTH[outcome] * (order < 0 ? roster.decisions.length : order),
      facts.meritOf(seat),
    ];
  });
  return merits.map(
    ([worth, timing, score]) =>
      1 + merits.filter((it) => (it[0] - worth || it[1] - timing || it[2] - score) > 0).length,
  );
}
