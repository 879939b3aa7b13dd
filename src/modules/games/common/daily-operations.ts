import type { Type } from '@nestjs/common';
import { z } from 'zod';
import { Id } from '../../../domain/common/schemas.js';
import { DailyBoards } from '../../../domain/features/daily/daily-boards.js';
import { type DailyRequest, PlayDaily } from '../../../domain/features/daily/play-daily.js';
import type { LeaderboardEntry } from '../../../domain/features/rankings/leaderboards.js';
import type { Rules } from '../../../domain/game/engine/rules.js';
import { Time } from '../../api/fields.js';
import { type Operation, operation } from '../../api/operation.js';
import type { KindApi } from './kind-api.js';
import { RANKING_ARGS, ScoreEntry, scoreTally } from './leaderboard-operations.js';

const DateText = z
  .string()
  .refine(
    (text) => z.iso.date().safeParse(text).success && text >= '1970',
    'Must be a date from 1970 on, such as 2030-01-31',
  );

const DailyStanding = z
  .object({
    gameId: Id.nullable().describe('Your game of that day; null if you have none.'),
    attempted: z
      .boolean()
      .describe('Whether you have used that day’s attempt, even if you deleted its game.'),
    rank: z.int().nullable().describe('Your place on that day’s board; null if you are not on it.'),
    streak: z
      .int()
      .describe('How many days in a row you have finished the challenge, up to today or yesterday.'),
    bestStreak: z.int().describe('Your longest streak so far.'),
  })
  .meta({ id: 'DailyStanding', description: 'How you have done in a daily challenge.' });

export function dailyType(name: string, entry: z.ZodType): z.ZodType {
  return z
    .object({
      date: z.string().describe('The day, as `YYYY-MM-DD`.'),
      endsAt: Time.describe('When the day ends, and the next challenge begins.'),
      serverTime: Time.describe('The time now. Count down from it, since a device’s clock may be wrong.'),
      players: z.int().describe('How many are on its board.'),
      items: z
        .array(entry)
        .describe('A page of the board, best first. In a tie, the earlier game comes first.'),
      nextCursor: z.string().nullable().describe('Give it as `after` for the next page; null on the last.'),
      me: DailyStanding.nullable().describe('Null without a token.'),
    })
    .meta({ id: `${name}DailyBoard`, description: 'One day of a daily challenge.' });
}

const ScoreDailyBoard = dailyType('Score', ScoreEntry);

/** What differs in a kind that makes its own daily setups, or is not ranked by a score alone. */
interface DailyParts {
  readonly using: Type<{ invoke(request: DailyRequest, rules: Rules): Promise<unknown> }>;
  readonly board: z.ZodType;
  readonly tally: (entry: LeaderboardEntry) => object;
}

/** Returns the operations of the daily challenge, if the kind has one. */
export function dailyOperations(
  { rules, kind, Kind, name, title, game }: KindApi,
  { using, board, tally }: DailyParts = {
    using: PlayDaily,
    board: ScoreDailyBoard,
    tally: scoreTally(rules),
  },
): Operation[] {
  if (!rules.definition.daily) return [];
  return [
    operation({
      tag: title,
      summary: `Play today’s challenge of ${title}`,
      description:
        'Returns your game of today, which the first call creates. Everyone gets the same setup and draws, and one attempt. The game is private and sealed until the day is over.',
      rest: `POST /v1/${kind}/daily`,
      graphql: `mutation play${Kind}Daily`,
      cost: 5,
      access: 'player',
      output: game,
      using,
      run: (daily, { caller, job }) => daily.invoke({ caller, job }, rules),
    }),
    operation({
      tag: title,
      summary: `Get a day’s board of the daily challenge of ${title}`,
      rest: `GET /v1/${kind}/daily`,
      graphql: `query ${name}Daily`,
      cost: 3,
      access: 'anyone',
      args: {
        date: DateText.optional().describe('Today or an earlier day, as `YYYY-MM-DD`. By default, today.'),
        ...RANKING_ARGS,
      },
      output: board,
      using: DailyBoards,
      run: (boards, { args, caller }) => boards.invoke(kind, args, caller, tally),
    }),
  ];
}
