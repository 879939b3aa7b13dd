import type { Rules } from '../../game/engine/rules.js';
import { playersOf } from '../../game/seating.js';
import type { GameResources } from '../game-resources.js';

export const MAX_LISTED_MATCHES = 10;

/** What a match waits for. It has nothing that tells who waits, or in which game. */
export interface WaitingMatch {
  readonly seats: number;
  readonly players: number;
  readonly ranked: boolean;
  readonly turnSeconds: number | null;
  readonly setup: unknown;
}

/** Lists the matches of a kind that wait for players, without waking them. */
export class WaitingMatches {
  constructor(private readonly resources: GameResources) {}

  async invoke(rules: Rules): Promise<{ items: WaitingMatch[] }> {
    const places = await this.resources.listMatches({ served: [rules.id], limit: MAX_LISTED_MATCHES });
    const games = await this.resources.getMany(places.map(({ id }) => id));
    const items = games
      // It may have begun since it was listed.
      .filter(({ progress }) => progress.status === 'waiting')
      .toSorted((a, b) => b.progress.updatedAt - a.progress.updatedAt)
      .map(({ origin, progress }) => ({
        seats: progress.seating.seats.length,
        players: playersOf(progress).length,
        ranked: origin.ranked,
        turnSeconds: progress.seating.turnSeconds,
        setup: rules.showSetup(origin.setup, true),
      }));
    return { items };
  }
}
