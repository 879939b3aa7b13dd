import { expect } from '@jest/globals';
import type { Client } from '../../support/client.js';
import type { useStudio } from '../../support/studio-sign-in.js';
import type { TestHost } from '../../support/test-host.js';
import { exportOf, link, liveALife, ME } from './support.js';

interface OfPlayers {
  /** Finds the rows of the player `$player`. */
  readonly where: string;
  /** What stands for a row, and the same of all that the export has of the table. */
  readonly mark: (row: any) => unknown;
  readonly exported: (all: any) => unknown[];
  /** Why its rows stay as they are when their player is deleted or linked. */
  readonly outlives?: string;
}

const OWN = 'player_id = $player';
const GAMES = `SELECT id FROM games WHERE ${OWN} UNION SELECT game_id FROM seats WHERE ${OWN}`;
const games = (all) => all.games.map(({ game }) => game);
const ids = (rows) => rows.map(({ id }) => id);
const result = (row) => `${row.chart ?? row.leaderboard} ${row.first} ${row.second}`;
const ofGames = (exported: OfPlayers['exported']): OfPlayers => ({
  where: `game_id IN (${GAMES})`,
  mark: (row) => row.game_id,
  exported,
});

/** Every table: how it holds a player's data, or why it holds none. A new one must be exported, deleted and linked. */
const TABLES: Record<string, OfPlayers | string> = {
  players: { where: 'id = $player', mark: (row) => row.id, exported: ({ player }) => [player.id] },
  links: { where: OWN, mark: (row) => row.guest_id, exported: (all) => ids(all.linkedGuests) },
  games: { where: `id IN (${GAMES})`, mark: (row) => row.id, exported: (all) => ids(games(all)) },
  setups: ofGames((all) => ids(games(all).filter(({ setup }) => setup))),
  log_entries: ofGames((all) =>
    ids(games({ games: all.games.filter(({ replay }) => replay?.inputs.length) })),
  ),
  snapshots: ofGames((all) => ids(games(all).filter(({ state }) => state))),
  seats: { ...ofGames((all) => ids(games(all).filter(({ seats }) => seats.length > 1))), where: OWN },
  receipts: {
    where: OWN,
    mark: (row) => row.key,
    exported: (all) => all.idempotencyKeys.map(({ key }) => key),
  },
  bests: { where: OWN, mark: result, exported: (all) => all.bests.map(result) },
  results: { where: OWN, mark: result, exported: (all) => all.results.map(result) },
  standings: { ...ofGames((all) => all.results.map(({ gameId }) => gameId)), where: OWN },
  daily_attempts: { ...ofGames((all) => all.dailyAttempts.map(({ gameId }) => gameId)), where: OWN },
  ratings: {
    where: OWN,
    mark: (row) => `${row.kind} ${row.rating}`,
    exported: (all) => all.ratings.map(({ kind, rating }) => `${kind} ${rating}`),
  },
  rating_changes: { ...ofGames((all) => all.ratingChanges.map(({ gameId }) => gameId)), where: OWN },
  delivery_seats: { where: OWN, mark: (row) => row.delivery_id, exported: (all) => ids(all.webhooks) },
  collections: { where: OWN, mark: (row) => row.id, exported: (all) => ids(all.collections) },
  levels: {
    where: `collection_id IN (SELECT id FROM collections WHERE ${OWN})`,
    mark: (row) => `${row.collection_id} ${row.board}`,
    exported: (all) =>
      all.collections.flatMap(({ id, levels }) => levels.map(({ board }) => `${id} ${board.join('\n')}`)),
  },
  audit: {
    where: 'target = $player',
    mark: (row) => row.action,
    exported: (all) => all.adminActions.map(({ action }) => action),
    outlives: 'It is the record of what admins did, and has only the id.',
  },
  deliveries: 'Its players are in delivery_seats.',
  daily_challenges: 'It is the same for everyone.',
  stretches: 'It counts entries.',
  stretch_changes: 'It counts entries.',
  player_changes: 'It has only the first signs of ids.',
  installation: 'It is about servers.',
  nodes: 'It is about servers.',
  uptime: 'It is about servers.',
  migrations: 'It is about the schema.',
};

/** The columns of a player's own row, and their names in the export. */
const COLUMNS = {
  exported: {
    id: 'id',
    name: 'name',
    banned: 'banned',
    created_at: 'createdAt',
    seen_at: 'seenAt',
    named_at: 'namedAt',
  },
  withheld: ['token_hash', 'other_token_hashes', 'transfer_hash', 'transfer_expires_at', 'subject'],
};

const OF_PLAYERS = Object.entries(TABLES).filter(
  (it): it is [string, OfPlayers] => typeof it[1] !== 'string',
);

export interface Place {
  tables(): Promise<string[]>;
  query(sql: string): Promise<any[]>;
  guest(): Promise<Client>;
  account(): Promise<Client>;
}

/** Export, deletion and linking, each checked against every table that the database has. */
export class TableWalk {
  constructor(private readonly place: Place) {}

  static on(host: TestHost, studio: ReturnType<typeof useStudio>) {
    return new TableWalk({
      tables: () => host.tables(),
      query: (sql) => host.query(sql),
      guest: () => host.guest(),
      account: () => studio.account(host),
    });
  }

  async export() {
    const [account, guest] = [await this.place.account(), await this.busyGuest()];
    await guest.post(`${ME}/transfer`);
    const [row] = await this.place.query(`SELECT * FROM players WHERE id = '${guest.player!.id}'`);
    const ofGuest = await exportOf(guest);
    expect(Object.keys(row).sort()).toEqual([...Object.keys(COLUMNS.exported), ...COLUMNS.withheld].sort());
    expect(Object.keys(ofGuest.player).sort()).toEqual([...Object.values(COLUMNS.exported), 'guest'].sort());
    for (const hash of [row.token_hash, row.transfer_hash])
      expect(JSON.stringify(ofGuest)).not.toContain(hash);

    await this.takeOver(account, guest);
    const [stored, all] = [await this.marksOf(account), await exportOf(account)];

    for (const [table, { exported }] of OF_PLAYERS) {
      expect([table, stored[table].length > 0]).toEqual([table, true]);
      expect([table, exported(all)]).toEqual([table, expect.arrayContaining(stored[table])]);
    }
    // Nothing of anyone else's, and nothing twice.
    expect(ids(games(all)).sort()).toEqual(stored.games);
    expect(ids(all.collections).sort()).toEqual(stored.collections);
  }

  async deletion() {
    const account = await this.place.account();
    await this.takeOver(account, await this.busyGuest());
    const before = await this.marksOf(account);
    const alone = before.games.filter((id) => !before.seats.includes(id));

    await account.delete(ME);

    expect(await this.tablesThatName([account.player!.id])).toEqual(['audit']);
    // A webhook is still owed for a game that has ended.
    expect(await this.tablesThatName([...alone, ...before.collections, ...before.links])).toEqual([
      'audit',
      'deliveries',
    ]);
  }

  async linking() {
    const [account, guest] = [await this.place.account(), await this.busyGuest()];
    const before = await this.marksOf(guest);

    await link(account, guest);

    await this.expectMoved(before, guest, account);
  }

  /** To an account that had nothing. */
  async expectMoved(before: Record<string, unknown[]>, guest: Client, account: Client) {
    const after = await this.marksOf(account);
    for (const [table, { outlives }] of OF_PLAYERS) {
      if (outlives || table === 'players' || table === 'links') continue;
      expect([table, before[table].length > 0]).toEqual([table, true]);
      expect([table, after[table]]).toEqual([table, before[table]]);
    }
    expect(await this.tablesThatName([guest.player!.id])).toEqual(['audit', 'links']);
  }

  async marksOf({ player }: Client): Promise<Record<string, any[]>> {
    expect(await this.place.tables()).toEqual(Object.keys(TABLES).sort());
    const marks = {};
    for (const [table, { where, mark }] of OF_PLAYERS) {
      const rows = await this.place.query(
        `SELECT * FROM ${table} WHERE ${where.replaceAll('$player', `'${player!.id}'`)}`,
      );
      marks[table] = [...new Set(rows.map(mark))].sort();
    }
    return marks;
  }

  async busyGuest() {
    const guest = await this.place.guest();
    await liveALife(guest, await this.place.guest());
    await this.audit(guest);
    return guest;
  }

  private async takeOver(account: Client, guest: Client) {
    await link(account, guest);
    await this.audit(account);
  }

  private audit({ player }: Client) {
    const { id } = player!;
    return this.place.query(
      `INSERT INTO audit (id, at, action, target) VALUES ('on ${id}', 1, 'rename_player', '${id}')`,
    );
  }

  /** In any column, whatever the list above says. */
  private async tablesThatName(texts: string[]) {
    const found: string[] = [];
    for (const table of await this.place.tables()) {
      const rows = JSON.stringify(await this.place.query(`SELECT * FROM ${table}`));
      if (texts.some((text) => rows.includes(text))) found.push(table);
    }
    return found;
  }
}
