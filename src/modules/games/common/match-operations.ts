import { z } from 'zod';
import { enumOf } from '../../../domain/common/schemas.js';
import { Ratings } from '../../../domain/features/rankings/ratings.js';
import { MATCH_TURN_SECONDS, Matches } from '../../../domain/features/seats/matches.js';
import { MAX_LISTED_MATCHES, WaitingMatches } from '../../../domain/features/seats/waiting-matches.js';
import type { Rules } from '../../../domain/game/engine/rules.js';
import { BOT_STRENGTHS } from '../../../domain/game/seating.js';
import { pageType } from '../../api/fields.js';
import { type Operation, operation } from '../../api/operation.js';
import { Player } from '../../players/player-types.js';
import { fieldsIn, type KindApi } from './kind-api.js';
import { RANKING_ARGS } from './leaderboard-operations.js';

const MAX_TURN_SECONDS = 30 * 24 * 60 * 60;

const Rating = z
  .object({
    rank: z.int().describe('From 1.'),
    player: Player.describe('Whose rating it is.'),
    rating: z.int().describe('A cautious estimate of skill. A newcomer has 1,000.'),
    games: z.int().describe('How many ranked games it is based on.'),
  })
  .meta({ id: 'Rating', description: 'How well a player does against others.' });

const RatingPage = pageType('RatingPage', Rating, 'A page of ratings, highest first.');

const GameOptions = z
  .strictObject({
    botStrength: enumOf('BotStrength', BOT_STRENGTHS, 'How well a bot plays.')
      .optional()
      .describe('How well its bots play; hard by default.'),
  })
  .meta({ id: 'GameOptionsInput', description: 'Choices that are no part of a game’s rules.' });

function turnSecondsField({ pace }: Rules, byDefault: string): z.ZodRawShape {
  const turnSeconds = z.int().min(1).max(MAX_TURN_SECONDS).optional();
  return pace === 'turn'
    ? {
        turnSeconds: turnSeconds.describe(`How long a seat may take over a move. ${byDefault} by default.`),
      }
    : {};
}

/** Returns the extra fields for creating a game of a kind that can have several seats. */
export function seatFields(rules: Rules): z.ZodRawShape {
  const { min, max } = rules.seats;
  if (max === 1) return {};
  return {
    seats: z
      .int()
      .min(min)
      .max(max)
      .optional()
      .describe(`How many seats it has; ${min} by default. You have seat 0.`),
    bots: z
      .int()
      .min(0)
      .max(max - 1)
      .optional()
      .describe('How many seats, counted from the last, are played by bots.'),
    open: z
      .boolean()
      .optional()
      .describe('Whether anyone may join it without an invite. An open game is public.'),
    ...turnSecondsField(rules, 'There is no limit'),
    ...(rules.hasSearchingBot && { options: GameOptions.optional().describe('Further choices.') }),
  };
}

function waitingMatchesOperation({ rules, kind, Kind, name, title, setup }: KindApi): Operation {
  const match = z
    .object({
      seats: z.int().describe('How many seats it has.'),
      players: z.int().describe('How many players wait in it.'),
      ranked: z.boolean().describe('Whether it counts for ratings.'),
      turnSeconds: z.int().nullable().describe('How long a seat may take over a move; null in a tick game.'),
      setup: setup.describe('Its setup, defaults filled in.'),
    })
    .meta({ id: `${Kind}WaitingMatch`, description: `A match of ${title} that waits for players.` });
  return operation({
    tag: title,
    summary: `List the matches of ${title} that wait for players`,
    description: `The ${MAX_LISTED_MATCHES} that were last joined, with no names. To join one, ask for a match with its options.`,
    rest: `GET /v1/${kind}/matches`,
    graphql: `query ${name}WaitingMatches`,
    cost: 5,
    access: 'anyone',
    output: z
      .object({ items: z.array(match).describe('The matches, last joined first.') })
      .meta({ id: `${Kind}WaitingMatches`, description: `The matches of ${title} that wait for players.` }),
    using: WaitingMatches,
    run: (matches) => matches.invoke(rules),
  });
}

/** Returns the operations for matches and ratings, if the kind can have several seats. */
export function matchOperations(api: KindApi): Operation[] {
  const { rules, kind, Kind, name, title, game, setupFields } = api;
  const { min, max } = rules.seats;
  if (max === 1) return [];
  const options = {
    seats: z
      .int()
      .min(Math.max(2, min))
      .max(max)
      .optional()
      .describe('How many seats it has; by default, as few as possible.'),
    ranked: z
      .boolean()
      .optional()
      .describe(
        'Whether it counts for ratings. A ranked game is public, and has the default setup and clock.',
      ),
    ...turnSecondsField(rules, String(MATCH_TURN_SECONDS)),
  };
  return [
    operation({
      tag: title,
      summary: `Ask for a match of ${title}`,
      description:
        'Joins a game that waits for the same match, or creates it. Asking twice gives the same game. Watch it or keep reading it: after 30 s of silence you lose the seat. Opponents with a similar rating are preferred, so the response may take up to 5 s.',
      rest: `POST /v1/${kind}/matches`,
      graphql: `mutation match${Kind}`,
      cost: 10,
      access: 'player',
      input: z
        .strictObject({ ...options, ...fieldsIn(rules.setup.shape, setupFields) })
        .meta({ id: `${Kind}MatchInput`, description: 'The match to ask for.' }),
      output: game,
      using: Matches,
      run: (matches, { caller, job, idempotency, input }) =>
        matches.invoke(
          { ...fieldsIn(options, input), caller, job, idempotency },
          rules,
          fieldsIn(rules.setup.shape, input),
        ),
    }),
    waitingMatchesOperation(api),
    operation({
      tag: title,
      summary: `Get the ratings of ${title}`,
      rest: `GET /v1/${kind}/ratings`,
      graphql: `query ${name}Ratings`,
      access: 'anyone',
      args: RANKING_ARGS,
      output: RatingPage,
      using: Ratings,
      run: (ratings, { args, caller }) => ratings.invoke(kind, args, caller),
    }),
  ];
}
