import type { TableColumnOptions, TableForeignKeyOptions } from 'typeorm';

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
