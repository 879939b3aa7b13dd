import { type Standing, StandingResources } from '../../domain/features/leaderboards.js';
import { compareText, type Tables } from './tables.js';

export class InMemoryStandingResources extends StandingResources {
  constructor(private readonly tables: Tables) {
    super();
  }

  list(chart: string, skip: number, limit: number): Promise<Standing[]> {
    const results = [...this.tables.games.values()]
      .flatMap(({ origin, results }) => results.map((result) => ({ ...result, origin })))
      .filter((result) => result.chart === chart)
      .sort(
        (a, b) =>
          a.first - b.first || a.second - b.second || a.at - b.at || compareText(a.origin.id, b.origin.id),
      );
    const standings = new Map<string, Standing>();
    for (const { origin, first, second, at } of results) {
      const player = { id: origin.playerId, name: this.tables.players.get(origin.playerId)?.name ?? '' };
      if (!standings.has(player.id))
        standings.set(player.id, { player, gameId: origin.id, first, second, at });
    }
    return Promise.resolve([...standings.values()].slice(skip, skip + limit));
  }
}
