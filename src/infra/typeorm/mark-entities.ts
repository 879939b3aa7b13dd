import { EntitySchema } from 'typeorm';
import type { Mark } from '../../domain/model/mark.js';
import { columns, integer, ownedBy, primary, text, time } from './column-types.js';

export interface BestRow extends Mark {
  readonly playerId: string;
}

export interface ResultRow extends BestRow {
  readonly gameId: string;
  readonly at: number;
}

const MARK = { chart: primary(text), first: integer, second: integer };

/** Each player's best in any game, for their own eyes. */
export const BestEntity = new EntitySchema<BestRow>({
  name: 'bests',
  withoutRowid: true,
  columns: columns({ playerId: primary(ownedBy('players', 'bests_player')), ...MARK }),
});

/** Every mark of every ranked game. */
export const ResultEntity = new EntitySchema<ResultRow>({
  name: 'results',
  columns: columns({ gameId: primary(ownedBy('games', 'results_game')), ...MARK, playerId: text, at: time }),
  indices: [{ name: 'results_of_player', columns: ['playerId', 'chart', 'first', 'second', 'at'] }],
});

/** The best result per player and chart, so that reading a leaderboard passes over no others. */
export const StandingEntity = new EntitySchema<ResultRow>({
  name: 'standings',
  columns: columns({
    playerId: primary(text),
    ...MARK,
    gameId: ownedBy('games', 'standings_game'),
    at: time,
  }),
  indices: [
    { name: 'standings_in_order', columns: ['chart', 'first', 'second', 'at', 'gameId'] },
    { name: 'standings_of_game', columns: ['gameId'] },
  ],
});
