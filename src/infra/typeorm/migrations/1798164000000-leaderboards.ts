import { type QueryRunner, TableIndex, type TableOptions } from 'typeorm';
import { columns, CreateTables, ownedBy } from './columns.js';

const MARK = ['chart! text', 'first integer', 'second integer'];

export class Leaderboards1798164000000 extends CreateTables {
  protected readonly tables: TableOptions[] = [
    {
      name: 'results',
      columns: columns('game_id! text', ...MARK, 'player_id text', 'at double precision'),
      foreignKeys: [ownedBy('games', 'game_id', 'results_game')],
      indices: [{ name: 'results_of_player', columnNames: ['player_id', 'chart', 'first', 'second', 'at'] }],
    },
    {
      name: 'standings',
      columns: columns('player_id! text', ...MARK, 'game_id text', 'at double precision'),
      foreignKeys: [ownedBy('games', 'game_id', 'standings_game')],
      indices: [
        { name: 'standings_in_order', columnNames: ['chart', 'first', 'second', 'at', 'game_id'] },
        { name: 'standings_of_game', columnNames: ['game_id'] },
      ],
    },
  ];

  override async up(runner: QueryRunner): Promise<void> {
    await super.up(runner);
    const where = "status = 'playing' AND clock <> 'realtime' AND visibility = 'public' AND revision > 0";
    await runner.createIndex(
      'games',
      new TableIndex({ name: 'games_in_public', columnNames: ['updated_at'], where }),
    );
  }

  override async down(runner: QueryRunner): Promise<void> {
    await runner.dropIndex('games', 'games_in_public');
    await super.down(runner);
  }
}
