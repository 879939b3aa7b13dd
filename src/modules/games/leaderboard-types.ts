import { z } from 'zod';
import { Id, pageType, Time } from '../api/fields.js';
import { Player } from '../players/player-types.js';

export const LEADERBOARD_MEANING =
  'Each player’s best ranked game; of equals, the earlier comes first. It proves legal play under the rules, not that a human played.';

export function leaderboardType(name: string, figures: z.ZodRawShape): z.ZodType {
  const entry = z
    .object({
      rank: z.int().describe('From 1.'),
      player: Player.describe('Whose game it was.'),
      ...figures,
      gameId: Id.describe('The game. It is public, and its replay proves the result.'),
      at: Time.describe('When it ended.'),
    })
    .meta({ id: `${name}LeaderboardEntry`, description: 'A player’s best ranked game.' });
  return pageType(`${name}Leaderboard`, entry, 'A page of a leaderboard.');
}

export const ScoreLeaderboard = leaderboardType('Score', { score: z.int().describe('The final score.') });
