import type { TableOptions } from 'typeorm';
import { columns, CreateTables, ownedBy } from './columns.js';

export class PlayersAndGames1798156800000 extends CreateTables {
  protected readonly tables: TableOptions[] = [
    {
      name: 'players',
      columns: columns('id! text', 'name text', 'token_hash text', 'created_at double precision'),
    },
    {
      name: 'games',
      columns: columns(
        'id! text',
        'kind text',
        'rules_version integer',
        'player_id text',
        'clock text',
        'ranked boolean',
        'created_at double precision',
        'name? text',
        'visibility text',
        'autopilot boolean',
        'status text',
        'pause_reason? text',
        'revision integer',
        'tick integer',
        'highest_seq integer',
        'log_length integer',
        'bytes double precision',
        'commits integer',
        'updated_at double precision',
      ),
      foreignKeys: [ownedBy('players', 'player_id', 'games_player')],
      indices: [
        { name: 'games_last_played', columnNames: ['player_id', 'updated_at', 'id'] },
        { name: 'games_running', columnNames: ['id'], where: "status = 'playing' AND clock = 'realtime'" },
      ],
    },
    {
      name: 'setups',
      columns: columns('game_id! text', 'setup text'),
      foreignKeys: [ownedBy('games', 'game_id', 'setups_game')],
    },
    {
      name: 'log_entries',
      withoutRowid: true,
      columns: columns('game_id! text', 'position! integer', 'tick integer', 'input text'),
      foreignKeys: [ownedBy('games', 'game_id', 'log_entries_game')],
    },
    {
      name: 'snapshots',
      columns: columns('game_id! text', 'format integer', 'log_length integer', 'state text'),
      foreignKeys: [ownedBy('games', 'game_id', 'snapshots_game')],
    },
    {
      name: 'receipts',
      columns: columns(
        'player_id! text',
        'key! text',
        'fingerprint text',
        'created_at double precision',
        'outcome text',
      ),
      foreignKeys: [ownedBy('players', 'player_id', 'receipts_player')],
      indices: [{ name: 'receipts_age', columnNames: ['created_at'] }],
    },
  ];
}
