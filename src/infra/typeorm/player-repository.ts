import {
  type PlayerRecord,
  PlayerResources,
  type PlayerUpdate,
} from '../../domain/features/player-resources.js';
import type { Receipt } from '../../domain/features/receipts.js';
import type { Database } from './database.js';
import { PlayerEntity } from './entities.js';
import { insertReceipt } from './receipt-repository.js';

export class PlayerRepository extends PlayerResources {
  constructor(private readonly database: Database) {
    super();
  }

  async get(id: string): Promise<PlayerRecord | undefined> {
    return (await this.database.reader.findOneBy(PlayerEntity, { id })) ?? undefined;
  }

  add(player: PlayerRecord): Promise<void> {
    return this.database.write(({ manager }) => manager.insert(PlayerEntity, player));
  }

  update(id: string, update: PlayerUpdate, receipt: Receipt | null): Promise<void> {
    return this.database.write(async (runner) => {
      await runner.manager.update(PlayerEntity, { id }, update);
      await insertReceipt(runner, receipt);
    });
  }

  delete(id: string): Promise<void> {
    return this.database.write(({ manager }) => manager.delete(PlayerEntity, { id }));
  }
}
