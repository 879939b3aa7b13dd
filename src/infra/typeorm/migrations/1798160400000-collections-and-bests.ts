import type { TableOptions } from 'typeorm';
import { columns, CreateTables, ownedBy } from './columns.js';

export class CollectionsAndBests1798160400000 extends CreateTables {
  protected readonly tables: TableOptions[] = [
    {
      name: 'collections',
      columns: columns(
        'id! text',
        'player_id? text',
        'whole boolean',
        'level_count integer',
        'bytes integer',
        'created_at double precision',
        'title? text',
        'author? text',
        'notes? text',
        'rejected text',
      ),
      foreignKeys: [ownedBy('players', 'player_id', 'collections_player')],
      indices: [
        { name: 'collections_of_player', columnNames: ['player_id', 'created_at'] },
        { name: 'collections_unfinished', columnNames: ['created_at'], where: 'NOT whole' },
      ],
    },
    {
      name: 'levels',
      columns: columns(
        'collection_id! text',
        'number! integer',
        'digest text',
        'title? text',
        'author? text',
        'notes? text',
        'board text',
      ),
      foreignKeys: [ownedBy('collections', 'collection_id', 'levels_collection')],
    },
    {
      name: 'bests',
      withoutRowid: true,
      columns: columns('player_id! text', 'chart! text', 'first integer', 'second integer'),
      foreignKeys: [ownedBy('players', 'player_id', 'bests_player')],
    },
  ];
}
