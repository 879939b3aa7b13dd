import type { QueryRunner, TableOptions } from 'typeorm';
import { columns, CreateTables, ownedBy } from './columns.js';

export class RatingChanges1798776000000 extends CreateTables {
  protected readonly tables: TableOptions[] = [
    {
      name: 'rating_changes',
      columns: columns(
        'player_id! text',
        'game_id! text',
        'kind text',
        'mu double precision',
        'sigma double precision',
      ),
      foreignKeys: [ownedBy('players', 'player_id', 'rating_changes_player')],
      indices: [{ name: 'rating_changes_of_game', columnNames: ['game_id'] }],
    },
  ];

  override async up(runner: QueryRunner): Promise<void> {
    await super.up(runner);
    await runner.query('CREATE INDEX "audit_by_target" ON "audit" ("target")');
  }

  override async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX "audit_by_target"');
    await super.down(runner);
  }
}
