import { at } from '../../common/at.js';
import type { Skill } from '../../game/seating.js';

/** How much a performance varies around a skill. */
const BETA = 25 / 6;
/** The uncertainty that each game adds, since skills change. */
const TAU = 25 / 300;
/** One game leaves at least this part of a skill's variance. */
const KAPPA = 0.0001;

/**
 * Returns the skill of a team's first player after a game against one other team. `score` is 1 for a win, 0.5 for a
 * draw and 0 for a loss. This is the Plackett-Luce update of Weng and Lin (2011), with OpenSkill's constants.
 */
export function skillAfterDuel(own: readonly Skill[], other: readonly Skill[], score: number): Skill {
  const spread = Math.sqrt(varianceOf(own) + varianceOf(other) + 2 * BETA ** 2);
  const expected = 1 / (1 + Math.exp((meanOf(other) - meanOf(own)) / spread));
  const player = at(own, 0);
  const variance = varianceOf([player]);
  const learned = (variance * Math.sqrt(varianceOf(own)) * expected * (1 - expected)) / spread ** 3;
  return {
    mu: player.mu + (variance / spread) * (score - expected),
    sigma: Math.sqrt(variance * Math.max(1 - learned, KAPPA)),
  };
}

function meanOf(team: readonly Skill[]): number {
  return team.reduce((sum, { mu }) => sum + mu, 0);
}

function varianceOf(team: readonly Skill[]): number {
  return team.reduce((sum, { sigma }) => sum + sigma ** 2 + TAU ** 2, 0);
}
