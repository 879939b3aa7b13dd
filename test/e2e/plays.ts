import type { Client } from '../support/client.js';
import { CLASSIC_SOLUTION } from '../unit/sokoban/classic-solution.js';

/** One fixed way to play a game, which can be cut at any position. */
export interface Play {
  kind: string;
  options: object;
  middle: number;
  end: number;
  /** The input of a move, of steps or of a simulation that leads from one position to another. */
  between(from: number, to: number): object;
}

function tickPlay(kind: string, options: object, turns: Record<number, string>): Play {
  const schedule = Object.entries(turns).map(([atTick, direction]) => ({
    atTick: Number(atTick),
    direction,
  }));
  return {
    kind,
    options: { clock: 'stepped', ...options },
    middle: 400,
    end: 1500,
    between: (from, to) => ({
      ticks: to - from,
      schedule: schedule.filter(({ atTick }) => atTick > from && atTick <= to),
    }),
  };
}

export const SOKOBAN: Play = {
  kind: 'sokoban',
  options: {},
  middle: 20,
  end: 90,
  between: (from, to) => ({ lurd: CLASSIC_SOLUTION.slice(from, to) }),
};

// A direction is held across the middle of both, and Xonix draws on its generator after it.
export const PACMAN = tickPlay(
  'pacman',
  { lives: 9 },
  { 1: 'right', 300: 'up', 400: 'right', 401: 'up', 700: 'left' },
);
export const XONIX = tickPlay(
  'xonix',
  { lives: 9, seed: 7 },
  { 1: 'down', 20: 'left', 40: 'up', 390: 'right', 700: 'down' },
);

export const TICK_PLAYS = [PACMAN, XONIX];
export const PLAYS = [SOKOBAN, ...TICK_PLAYS];

/** Answers `{game, events}`. */
export function playOn(client: Client, game, play: Play, from: number, to: number) {
  return (play === SOKOBAN ? client.move : client.step)(game, play.between(from, to));
}

/** A new game, played up to a position. */
export async function playedTo(client: Client, play: Play, to: number, options = {}) {
  const game = await client.create(play.kind, { ...play.options, ...options });
  return to === 0 ? game : (await playOn(client, game, play, 0, to)).game;
}

/** Wins Sokoban's default level after `opening`, and in a stepped game waits for the loss. */
export async function finish(client: Client, game, opening: any = undefined) {
  if (game.kind === 'sokoban')
    return (await client.move(game, { lurd: (opening ?? '') + CLASSIC_SOLUTION })).game;
  return (await client.step(game, { ticks: 36_000, ...opening })).game;
}

export const pictureOf = ({ board, state }) => ({ board, state });
