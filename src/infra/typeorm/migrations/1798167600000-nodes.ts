import type { QueryRunner, TableOptions } from 'typeorm';
import { columns, CreateTables } from './columns.js';

export class Nodes1798167600000 extends CreateTables {
  protected readonly tables: TableOptions[] = [
    { name: 'nodes', columns: columns('id! text', 'lease_until double precision', 'handed_over boolean') },
  ];

  // In SQL, since on SQLite TypeORM's addColumn would copy the whole table.
  override async up(runner: QueryRunner): Promise<void> {
    await super.up(runner);
    await runner.query('ALTER TABLE "games" ADD COLUMN "owner" text');
  }

  override async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE "games" DROP COLUMN "owner"');
    await super.down(runner);
  }
}
