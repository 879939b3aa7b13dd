import { In, type SelectQueryBuilder } from 'typeorm';
import {
  type Commit,
  type GameQuery,
  type GameRange,
  GameResources,
} from '../../domain/features/game-resources.js';
import { latestFirst, type TimeCursor } from '../../domain/features/page.js';
import type { Receipt } from '../../domain/features/receipts.js';
import {
  type Day,
  type GameProgress,
  isOver,
  type LogRecord,
  OPEN_LOBBY,
  type SavedGame,
} from '../../domain/game/game-record.js';
import { type Seating, soloSeating } from '../../domain/game/seating.js';
import { CommitStatements } from './commit-statements.js';
import type { Database } from './database.js';
import {
  GameEntity,
  type GameRow,
  IN_LOBBY,
  IS_SERVED,
  LogEntryEntity,
  RUNNING,
  SetupEntity,
  type SetupRow,
  SnapshotEntity,
  type SnapshotRow,
  TURNS_IN_PUBLIC,
} from './entities.js';
import { rateGames } from './rating-changes.js';
import { insertReceipt } from './receipt-repository.js';
import { strikeResults } from './result-changes.js';

type WholeGame = GameRow & { readonly setup: SetupRow; readonly snapshot?: SnapshotRow | null };

export class GameRepository extends GameResources {
  private readonly statements: CommitStatements;

  constructor(
    private readonly database: Database,
    private readonly owner: () => string | null,
  ) {
    super();
    this.statements = new CommitStatements(database);
  }

  async get(id: string): Promise<SavedGame | undefined> {
    const [saved] = await this.read(this.games().where({ id }));
    return saved;
  }

  getMany(ids: readonly string[]): Promise<SavedGame[]> {
    return this.read(this.games().where({ id: In(ids) }));
  }

  /** Two queries, since one for both would sort all of the player's own games rather than read their index. */
  async list({ playerId, statuses, onlyShared, ...range }: GameQuery): Promise<TimeCursor[]> {
    const shared = this.places().where('game.id IN (SELECT game_id FROM seats WHERE player_id = :playerId)', {
      playerId,
    });
    const queries = onlyShared
      ? [shared]
      : [this.places().where({ playerId }), shared.andWhere('game.playerId <> :playerId')];
    if (statuses) for (const query of queries) query.andWhere('game.status IN (:...statuses)', { statuses });
    const places = await Promise.all(queries.map((query) => this.readRange(query, range)));
    return places.flat().sort(latestFirst).slice(0, range.limit);
  }

  /** A match's key is hexadecimal, so this range of the index holds every match and no open game. */
  listMatches(range: GameRange): Promise<TimeCursor[]> {
    return this.readRange(this.places().where(`${IN_LOBBY} AND lobby >= '0' AND lobby < 'g'`), range);
  }

  listOpen(range: GameRange): Promise<TimeCursor[]> {
    return this.readRange(this.places().where(IN_LOBBY).andWhere({ lobby: OPEN_LOBBY }), range);
  }

  listLive(since: number, attended: readonly string[], range: GameRange): Promise<TimeCursor[]> {
    // A hidden move counts as a revision but leaves `updated_at` alone, and must not put its game on the list.
    const live = `SELECT id FROM games WHERE ${RUNNING} AND visibility = 'public'
      UNION ALL SELECT id FROM games WHERE ${TURNS_IN_PUBLIC} AND updated_at > :since AND updated_at > created_at
      UNION ALL SELECT id FROM games WHERE id IN (:...attended) AND status = 'playing' AND visibility = 'public'`;
    // PostgreSQL takes no empty list.
    const parameters = { since, attended: ['', ...attended] };
    return this.readRange(this.places().where(`game.id IN (${live})`, parameters), range);
  }

  async log(gameId: string, from: number, to: number): Promise<LogRecord[]> {
    if (from >= to) return [];
    const rows = await this.database.reader
      .createQueryBuilder(LogEntryEntity, 'entry')
      .select(['tick', 'input'])
      .where('entry.gameId = :gameId AND entry.position >= :from AND entry.position < :to', {
        gameId,
        from,
        to,
      })
      .orderBy('entry.position')
      .getRawMany<{ tick: number; input: string }>();
    return rows.map(({ tick, input }) => ({ tick, input: JSON.parse(input) as unknown }));
  }

  store(commits: readonly Commit[]): Promise<void> {
    return this.write(commits, this.owner());
  }

  storeUnheld(commit: Commit): Promise<void> {
    return this.write([commit], null);
  }

  delete(id: string, receipt: Receipt | null): Promise<void> {
    return this.database.write(async (runner) => {
      await strikeResults(this.database, runner.manager, id);
      await runner.manager.delete(GameEntity, { id });
      await insertReceipt(runner, receipt);
    });
  }

  pauseInterrupted(): Promise<void> {
    return this.pauseRunning({});
  }

  pauseIfStill(id: string, commits: number): Promise<void> {
    // Another node may be running it by now, and its checkpoints would not put the status back.
    const owner = this.owner();
    return this.pauseRunning({ id, commits, ...(owner !== null && { owner }) });
  }

  private async write(commits: readonly Commit[], owner: string | null): Promise<void> {
    const { database } = this;
    const statements = this.statements.for(commits, owner);
    const rated = commits.filter(({ placings }) => placings.length > 0);
    if (rated.length === 0) return database.writeAll(statements);
    return database.writeAll(statements, (manager) => rateGames(database, manager, rated));
  }

  private pauseRunning(only: Partial<GameRow>): Promise<void> {
    return this.database.write(({ manager }) =>
      manager
        .createQueryBuilder()
        .update(GameEntity, { status: 'paused', pauseReason: 'restart' })
        .where(only)
        .andWhere(RUNNING)
        .execute(),
    );
  }

  /** A game and its snapshot are read in one statement, so that they are of the same commit. */
  private games(): SelectQueryBuilder<WholeGame> {
    return this.database.reader
      .createQueryBuilder<WholeGame>(GameEntity.options.name, 'game')
      .innerJoinAndMapOne('game.setup', SetupEntity.options.name, 'setup', 'setup.gameId = game.id')
      .leftJoinAndMapOne(
        'game.snapshot',
        SnapshotEntity.options.name,
        'snapshot',
        'snapshot.gameId = game.id',
      );
  }

  private places(): SelectQueryBuilder<GameRow> {
    return this.database.reader
      .createQueryBuilder(GameEntity, 'game')
      .select('game.id', 'id')
      .addSelect('game.updatedAt', 'at');
  }

  private readRange(
    query: SelectQueryBuilder<GameRow>,
    { served, after, limit }: GameRange,
  ): Promise<TimeCursor[]> {
    query.andWhere(IS_SERVED, { served });
    if (after) query.andWhere('(game.updated_at, game.id) < (:at, :id)', after);
    return query.orderBy({ 'game.updatedAt': 'DESC', 'game.id': 'DESC' }).limit(limit).getRawMany();
  }

  private async read(query: SelectQueryBuilder<WholeGame>): Promise<SavedGame[]> {
    const games: SavedGame[] = [];
    for (const row of await query.getMany()) {
      const { id, kind, rulesVersion, clock, ranked, setup, createdAt, snapshot, highestSeq, ...rest } = row;
      const seating =
        rest.seating === null
          ? soloSeating(rest.playerId, highestSeq)
          : (JSON.parse(rest.seating) as Seating);
      const endedByPlay = rest.endedByPlay ?? isOver(rest.status);
      const progress: GameProgress & Partial<Record<'owner' | 'lobby' | 'code', unknown>> = {
        ...rest,
        seating,
        endedByPlay,
      };
      delete progress.owner;
      delete progress.lobby;
      delete progress.code;
      const from = snapshot?.logLength ?? 0;
      const tail = await this.log(id, from, progress.logLength);
      // The log only grows, so it falls short only if the game was deleted meanwhile.
      if (from + tail.length < progress.logLength) continue;
      games.push({
        origin: {
          id,
          kind,
          rulesVersion,
          clock,
          ranked,
          source: setup.source,
          ...(setup.daily !== null && { daily: JSON.parse(setup.daily) as Day }),
          setup: JSON.parse(setup.setup),
          seats: setup.seats,
          key: setup.key,
          createdAt,
        },
        progress,
        snapshot: snapshot
          ? { format: snapshot.format, logLength: snapshot.logLength, state: snapshot.state }
          : null,
        tail,
      });
    }
    return games;
  }
}
