import { z } from 'zod';
import { Id } from '../../domain/common/schemas.js';
import { Time } from '../api/fields.js';
import { Player } from '../players/player-types.js';

export const LinkInput = z
  .strictObject({ token: z.string().trim().describe('The guest’s token.') })
  .meta({ id: 'LinkInput', description: 'The guest to take over.', examples: [{ token: 'gc_…' }] });

const rows = (description: string): z.ZodType => z.array(z.looseObject({})).describe(description);

export const Export = z
  .looseObject({
    format: z.int().describe('1. Later releases may add fields and lists.'),
    exportedAt: Time.describe('When the export began.'),
    player: z
      .looseObject({ ...Player.shape, id: Id.describe('The player’s id.') })
      .describe('The player’s own record.'),
    games: rows(
      'Each is `{game, replay}`, where the replay of a sealed game is null, or `{unreadable}` if its rules are not served.',
    ),
    linkedGuests: rows('The guests that this account has taken over.'),
    bests: rows('The best result on each leaderboard, ranked or not. Lower is better.'),
    results: rows('Every result of a ranked game.'),
    dailyAttempts: rows('Each day’s attempt at a daily challenge, with the streak up to that day.'),
    ratings: rows('The player’s rating in each kind.'),
    ratingChanges: rows('What each ranked match added to the `mu` and `sigma` of a rating.'),
    webhooks: rows('The deliveries that name the player.'),
    adminActions: rows('What admins have done to the player.'),
    idempotencyKeys: rows('The keys used in the last day.'),
  })
  .meta({
    id: 'PlayerExport',
    description: 'Everything stored about a player. A kind may add lists, as Sokoban does `collections`.',
  });
