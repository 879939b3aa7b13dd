// A store that needs no I/O, so that a seed and a fake clock alone decide the order of events. It has only what the
// runtime calls. Every other test uses SQLite.
import type { Commit } from '../../../src/domain/features/game-resources.js';
import { WriteConflict } from '../../../src/domain/features/write-conflict.js';
import type { NewPlayer } from '../../../src/domain/features/player-resources.js';
import { type Rating, ratingsAfter, slotOf } from '../../../src/domain/features/rankings/ratings.js';
import type { Receipt } from '../../../src/domain/features/receipts.js';
import type { DueGame } from '../../../src/domain/features/seats/table-resources.js';
import { lobbyOf, type LogRecord, type SavedGame } from '../../../src/domain/game/game-record.js';
import { isShared, seatOf } from '../../../src/domain/game/seating.js';
import { FakeDeliveries } from './fake-deliveries.js';

type StoredGame = Omit<SavedGame, 'tail'> & { readonly log: LogRecord[] };

export class FakeStorage {
  readonly players = new FakePlayers(this);
  readonly receipts = new FakeReceipts();
  readonly ratings = new FakeRatings();
  readonly deliveries = new FakeDeliveries();
  readonly games = new FakeGames(this);
  readonly tables = new FakeTables(this.games);
}

class FakePlayers {
  private readonly rows = new Map<string, object>();

  constructor(private readonly storage: FakeStorage) {}

  async add(player: NewPlayer) {
    this.rows.set(player.id, { banned: false, subject: null, ...player });
  }

  async get(id: string) {
    return this.rows.get(id);
  }

  async usage(id: string) {
    const games = this.storage.games.where(({ progress }) => progress.playerId === id);
    return { games: games.length, bytes: games.reduce((sum, { progress }) => sum + progress.bytes, 0) };
  }
}

class FakeReceipts {
  private readonly rows = new Map<string, Receipt>();

  async get(playerId: string, key: string) {
    return this.rows.get(`${playerId} ${key}`);
  }

  /** Adds none if a key is taken, as a unique index would have it. */
  addAll(receipts: readonly Receipt[]) {
    const added = new Map(receipts.map((receipt) => [`${receipt.playerId} ${receipt.key}`, receipt]));
    if (added.size < receipts.length || [...added.keys()].some((key) => this.rows.has(key)))
      throw new WriteConflict();
    for (const [key, receipt] of added) this.rows.set(key, receipt);
  }
}

class FakeRatings {
  readonly rows = new Map<string, Rating>();

  async skillOf(kind: string, playerId: string) {
    const rating = this.rows.get(`${kind} ${playerId}`);
    return rating && { mu: rating.mu, sigma: rating.sigma };
  }
}

class FakeGames {
  private readonly rows = new Map<string, StoredGame>();

  constructor(private readonly storage: FakeStorage) {}

  where(matches: (game: StoredGame) => boolean) {
    return [...this.rows.values()].filter(matches);
  }

  async get(id: string): Promise<SavedGame | undefined> {
    const game = this.rows.get(id);
    if (!game) return undefined;
    const { log, ...saved } = game;
    return { ...saved, tail: log.slice(saved.snapshot?.logLength ?? 0) };
  }

  async log(id: string, from: number, to: number) {
    return this.rows.get(id)?.log.slice(from, to) ?? [];
  }

  async store(commits: readonly Commit[]) {
    const { receipts, deliveries, ratings } = this.storage;
    for (const { origin, progress } of commits)
      if (progress.commits !== (this.rows.get(origin.id)?.progress.commits ?? 0) + 1)
        throw new Error('A commit is not the next of its game');

    receipts.addAll(commits.flatMap((commit) => commit.receipts));
    deliveries.addFrom(commits);
    for (const rating of ratingsAfter(commits, [...ratings.rows.values()]).ratings)
      ratings.rows.set(slotOf(rating), rating);
    for (const { origin, progress, records, snapshot } of commits) {
      const before = this.rows.get(origin.id);
      const log = (before?.log ?? []).concat(records);
      this.rows.set(origin.id, { origin, progress, snapshot: snapshot ?? before?.snapshot ?? null, log });
    }
  }

  async delete(id: string, receipt: Receipt | null) {
    this.storage.receipts.addAll(receipt ? [receipt] : []);
    this.rows.delete(id);
  }

  async pauseInterrupted() {
    for (const [id, { progress }] of this.rows) await this.pauseIfStill(id, progress.commits);
  }

  async pauseIfStill(id: string, commits: number) {
    const game = this.rows.get(id);
    const isRunning = game?.origin.clock === 'realtime' && game.progress.status === 'playing';
    if (isRunning && game.progress.commits === commits)
      this.rows.set(id, {
        ...game,
        progress: { ...game.progress, status: 'paused', pauseReason: 'restart' },
      });
  }
}

class FakeTables {
  private seenAt: number | undefined;
  private downMs = 0;

  constructor(private readonly games: FakeGames) {}

  async due(_served: readonly string[], now: number, after: DueGame | undefined, limit: number) {
    return this.withDeadlines()
      .filter((game) => game.dueAt <= now && (!after || dueFirst(game, after) > 0))
      .slice(0, limit);
  }

  async nextDueAt(now: number) {
    return this.withDeadlines().find(({ dueAt }) => dueAt > now)?.dueAt;
  }

  async waitingFor(matches: readonly string[]) {
    return this.matchesWhere(({ progress }) => matches.includes(lobbyOf(progress) ?? ''));
  }

  async underWayFor(playerIds: readonly string[]) {
    return this.matchesWhere(
      ({ progress }) =>
        ['playing', 'paused'].includes(progress.status) &&
        playerIds.some((id) => seatOf(progress, id) !== null),
    );
  }

  whileMatching(work: () => Promise<void>) {
    return work();
  }

  async lastPlayedAt() {
    const games = this.games.where(({ progress }) => progress.dueAt !== null);
    return games.length > 0 ? Math.max(...games.map(({ progress }) => progress.updatedAt)) : undefined;
  }

  async heartbeat(now: number, expectedMs: number) {
    const silentMs = now - (this.seenAt ?? now);
    if (silentMs > expectedMs) this.downMs += silentMs;
    this.seenAt = Math.max(now, this.seenAt ?? now);
    return this.downMs;
  }

  private withDeadlines(): DueGame[] {
    return this.games
      .where(({ progress }) => progress.dueAt !== null)
      .map(({ origin, progress }) => ({ id: origin.id, dueAt: progress.dueAt! }))
      .sort(dueFirst);
  }

  private matchesWhere(matches: (game: StoredGame) => boolean) {
    return this.games
      .where((game) => isShared(game.progress.seating) && matches(game))
      .map(({ origin: { id, createdAt }, progress: { seating } }) => ({ id, createdAt, seating }))
      .sort((a, b) => a.createdAt - b.createdAt);
  }
}

function dueFirst(a: DueGame, b: DueGame) {
  return a.dueAt - b.dueAt || Number(a.id > b.id) - Number(a.id < b.id);
}
