import type { Player } from '../../common/player.js';
import type { Placing, Placings, Skill } from '../../game/seating.js';
import type { Commit } from '../game-resources.js';
import { cursorAt, notACursor, type Page, pageOf, placeIn } from '../page.js';
import { skillAfterDuel } from './duel.js';
import { type Ranking, type RankingRequest, readRanking } from './ranking.js';

export const NEWCOMER: Skill = { mu: 25, sigma: 25 / 3 };

/** A rating is what a player's skill is almost surely above, on a scale where a newcomer has 1,000. */
const RATING = { base: 1000, scale: 40, sigmas: 3 };

export function ratingOf({ mu, sigma }: Skill): number {
  return Math.round(RATING.base + RATING.scale * (mu - RATING.sigmas * sigma));
}

export interface RatingPlace {
  readonly rating: number;
  readonly playerId: string;
}

export interface RatedPlayer extends RatingPlace {
  readonly player: Player;
  readonly games: number;
}

/** GameResources writes ratings, in the commit that ends a ranked game. Only an admin takes a game's part back. */
export abstract class RatingResources {
  abstract skillOf(kind: string, playerId: string): Promise<Skill | undefined>;

  /** Highest first. */
  abstract of(kind: string): Ranking<RatingPlace, RatedPlayer>;
}

export interface Rating extends Skill {
  readonly kind: string;
  readonly playerId: string;
  readonly games: number;
}

/** What one game added to a player's `mu` and `sigma`. It outlives the game, so that deleting that hides nothing. */
export interface RatingChange extends Skill {
  readonly kind: string;
  readonly playerId: string;
  readonly gameId: string;
}

export function slotOf({ kind, playerId }: Pick<Rating, 'kind' | 'playerId'>): string {
  return `${kind} ${playerId}`;
}

/** Rates the games in these commits one after another, from the `current` ratings. Returns those that have changed, and why. */
export function ratingsAfter(
  commits: readonly Commit[],
  current: readonly Rating[],
): { ratings: Rating[]; changes: RatingChange[] } {
  const before = new Map(current.map((rating) => [slotOf(rating), rating]));
  const changed = new Map<string, Rating>();
  const changes: RatingChange[] = [];
  const ratingNow = (kind: string, playerId: string): Rating => {
    const slot = slotOf({ kind, playerId });
    return changed.get(slot) ?? before.get(slot) ?? { ...NEWCOMER, kind, playerId, games: 0 };
  };
  for (const { origin, placings } of commits) {
    for (const game of placings) {
      const seats = game.map((seat) =>
        seat.playerId === null ? seat : { ...seat, skill: ratingNow(origin.kind, seat.playerId) },
      );
      for (const seat of seats) {
        if (seat.playerId === null || !seat.isRated) continue;
        const rating = ratingNow(origin.kind, seat.playerId);
        const skill = skillAfter(seat, seats);
        if (!skill) continue;
        changed.set(slotOf(rating), { ...rating, ...skill, games: rating.games + 1 });
        changes.push({
          kind: origin.kind,
          playerId: seat.playerId,
          gameId: origin.id,
          ...minus(skill, rating),
        });
      }
    }
  }
  return { ratings: [...changed.values()], changes };
}

/** Takes one game's change out of a rating. What other games have added stays as it is. */
export function ratingWithout(rating: Rating, change: Skill): Rating {
  return { ...rating, ...minus(rating, change), games: rating.games - 1 };
}

function minus(skill: Skill, other: Skill): Skill {
  return { mu: skill.mu - other.mu, sigma: skill.sigma - other.sigma };
}

/**
 * The mean of a duel with each other team, or nothing in a co-operative game. Given all seats at once, the model can
 * give two tied winners less than the seat behind them, and a sum of duels leaves a newcomer almost no `sigma`.
 */
function skillAfter(seat: Placing, seats: Placings): Skill | undefined {
  const teamOf = (it: Placing): Placing[] =>
    seats.filter((other) => other === it || (it.team !== undefined && other.team === it.team));
  const own = [seat, ...teamOf(seat).filter((mate) => mate !== seat)];
  const opponents = seats.filter((it) => !own.includes(it) && teamOf(it)[0] === it).map(teamOf);
  const duels = opponents.map((team) => {
    const lead = Math.min(...team.map((it) => it.rank)) - seat.rank;
    return skillAfterDuel(
      own.map(({ skill }) => skill),
      team.map(({ skill }) => skill),
      (1 + Math.sign(lead)) / 2,
    );
  });
  if (duels.length === 0) return undefined;
  const mean = (key: keyof Skill): number => duels.reduce((sum, duel) => sum + duel[key], 0) / duels.length;
  return { mu: mean('mu'), sigma: mean('sigma') };
}

export class Ratings {
  constructor(private readonly resources: RatingResources) {}

  async invoke(kind: string, request: RankingRequest, caller: Player | undefined): Promise<Page<object>> {
    const entries = await readRanking(this.resources.of(kind), request, readCursor(request.after), caller);
    const { items, nextCursor } = pageOf(entries, request.first, ({ rank, rating, playerId }) =>
      cursorAt(rank, `${rating}_${playerId}`),
    );
    return {
      items: items.map(({ rank, player, rating, games }) => ({ rank, player, rating, games })),
      nextCursor,
    };
  }
}

function readCursor(after: string | undefined): RatingPlace | undefined {
  const cursor = placeIn(after);
  if (!cursor) return undefined;
  const [, rating, playerId] = /^(-?\d{1,9})_(.+)$/.exec(cursor.id) ?? [];
  if (!playerId || cursor.order > 1e9) throw notACursor();
  return { rating: Number(rating), playerId };
}
