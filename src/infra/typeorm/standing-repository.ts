import type { QueryRunner } from 'typeorm';
import { type Standing, StandingResources } from '../../domain/features/leaderboards.js';
import type { Database } from './database.js';
import { type ResultRow, ResultEntity, StandingEntity } from './mark-entities.js';

const BEST_FIRST = { first: 'ASC', second: 'ASC', at: 'ASC', gameId: 'ASC' } as const;

/** Runs `remove`, which deletes a game, and fills each standing that it held with its player's next best. */
export async function keepingStandings(
  { manager }: QueryRunner,
  gameId: string,
  remove: () => Promise<unknown>,
): Promise<void> {
  const held = await manager.findBy(StandingEntity, { gameId });
  await remove();
  for (const { playerId, chart } of held) {
    const next = await manager.findOne(ResultEntity, { where: { playerId, chart }, order: BEST_FIRST });
    if (next) await manager.insert(StandingEntity, next);
  }
}

export class StandingRepository extends StandingResources {
  constructor(private readonly database: Database) {
    super();
  }

  async list(chart: string, skip: number, limit: number): Promise<Standing[]> {
    const rows = await this.database.reader
      .createQueryBuilder<ResultRow & { player: Standing['player'] }>(StandingEntity.options.name, 's')
      .innerJoinAndMapOne('s.player', 'players', 'player', 'player.id = s.playerId')
      .where({ chart })
      .orderBy(
        Object.fromEntries(Object.entries(BEST_FIRST).map(([property, order]) => [`s.${property}`, order])),
      )
      .offset(skip)
      .limit(limit)
      .getMany();
    return rows.map(({ player: { id, name }, gameId, first, second, at }) => ({
      player: { id, name },
      gameId,
      first,
      second,
      at,
    }));
  }
}
