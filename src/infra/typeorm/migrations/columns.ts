import {
  type MigrationInterface,
  type QueryRunner,
  Table,
  type TableColumnOptions,
  type TableForeignKeyOptions,
  type TableOptions,
} from 'typeorm';

// Shorthand for migrations. Released migrations depend on it: add to it, but change nothing.

/** Each column is written `name type`, with `!` after a primary key's name and `?` after a nullable one's. */
export function columns(...definitions: string[]): TableColumnOptions[] {
  return definitions.map((definition) => {
    const [, name = '', mark, type = ''] = /^(\w+)([!?]?) (.+)$/.exec(definition) ?? [];
    return { name, type, isPrimary: mark === '!', isNullable: mark === '?' };
  });
}

export function ownedBy(table: string, column: string, name: string): TableForeignKeyOptions {
  return {
    name,
    columnNames: [column],
    referencedTableName: table,
    referencedColumnNames: ['id'],
    onDelete: 'CASCADE',
  };
}

export abstract class CreateTables implements MigrationInterface {
  protected abstract readonly tables: TableOptions[];

  async up(runner: QueryRunner): Promise<void> {
    for (const table of this.tables) await runner.createTable(new Table(table));
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const { name } of this.tables.toReversed()) await runner.dropTable(name);
  }
}
