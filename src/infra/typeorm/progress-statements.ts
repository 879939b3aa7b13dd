import { at } from '../../domain/common/at.js';
import type { Commit } from '../../domain/features/game-resources.js';
import { type GameProgress, isOver, lobbyOf } from '../../domain/game/game-record.js';
import { isShared } from '../../domain/game/seating.js';
import { BulkStatement } from './bulk.js';
import type { Database, Statement } from './database.js';
import { GameEntity, type GameRow } from './entities.js';

type ProgressRow = Pick<GameRow, keyof GameProgress | 'id' | 'owner' | 'lobby' | 'code' | 'highestSeq'>;
type MoveRow = Pick<ProgressRow, 'seating' | 'highestSeq' | 'id' | 'owner'> & Partial<ProgressRow>;

/** What a commit changes, from the least to the most. Each scope includes those before it. */
const SCOPES = ['checkpoint', 'move', 'all'] as const;
type Scope = (typeof SCOPES)[number];

const SCOPE_OF: Readonly<Record<keyof GameProgress, Scope>> = {
  tick: 'checkpoint',
  logLength: 'checkpoint',
  bytes: 'checkpoint',
  checksum: 'checkpoint',
  commits: 'checkpoint',
  revision: 'move',
  updatedAt: 'move',
  seating: 'move',
  playerId: 'all',
  dueAt: 'all',
  name: 'all',
  visibility: 'all',
  autopilot: 'all',
  status: 'all',
  pauseReason: 'all',
  endedByPlay: 'all',
  pauses: 'all',
};

function fieldsOf(scope: Scope): (keyof GameProgress)[] {
  return (Object.keys(SCOPE_OF) as (keyof GameProgress)[]).filter((field) => SCOPE_OF[field] === scope);
}

const [OF_CHECKPOINT, OF_MOVE, OF_ALL] = [fieldsOf('checkpoint'), fieldsOf('move'), fieldsOf('all')];

export function progressRow(id: string, progress: GameProgress, owner: string | null): ProgressRow {
  const { status, seating } = progress;
  return {
    ...progress,
    ...moveRow(id, progress, owner),
    lobby: lobbyOf(progress),
    // It outlasts the last free seat, so that the retry of a join still finds its game.
    code: isOver(status) ? null : (seating.code?.text ?? null),
  };
}

/**
 * Updates the rows of stored games. SQLite rewrites the indexes of every column that is set, whether it has changed or
 * not. So a checkpoint and a plain move each have a statement that sets only their own columns.
 */
export class ProgressStatements {
  private readonly byScope: Readonly<Record<Scope, BulkStatement<Partial<ProgressRow>>>>;

  constructor(database: Database) {
    const setting = (fields: readonly (keyof ProgressRow)[]): BulkStatement<Partial<ProgressRow>> =>
      new BulkStatement(database, GameEntity, ['id', 'owner', ...fields], (table, columns, rows) => {
        const assignments = columns.slice(1).map((column) => `${column} = next.${column}`);
        return `UPDATE ${table} SET ${assignments.join(', ')} FROM (${rows}) AS next
        WHERE ${table}.id = next.id AND ${table}.commits = next.commits - 1
          AND (next.owner IS NULL OR ${table}.owner = next.owner)`;
      });
    this.byScope = {
      checkpoint: setting(OF_CHECKPOINT),
      move: setting([...OF_CHECKPOINT, ...OF_MOVE, 'highestSeq']),
      all: setting([...OF_CHECKPOINT, ...OF_MOVE, ...OF_ALL, 'lobby', 'code', 'highestSeq']),
    };
  }

  for(commits: readonly Commit[], owner: string | null): Statement[] {
    const rows: Record<Scope, Partial<ProgressRow>[]> = { checkpoint: [], move: [], all: [] };
    for (const commit of commits) {
      if (commit.progress.commits === 1) continue;
      const scope = scopeOf(commit);
      rows[scope].push((scope === 'all' ? progressRow : moveRow)(commit.origin.id, commit.progress, owner));
    }
    return SCOPES.flatMap((scope) =>
      this.byScope[scope].forAny(rows[scope]).map((it) => ({ ...it, mustAffect: rows[scope].length })),
    );
  }
}

function scopeOf({ progress, previous }: Commit): Scope {
  const hasChanged = (field: keyof GameProgress): boolean => progress[field] !== previous?.[field];
  if (!previous || OF_ALL.some(hasChanged)) return 'all';
  if (lobbyOf(progress) !== lobbyOf(previous) || progress.seating.code !== previous.seating.code)
    return 'all';
  return OF_MOVE.some(hasChanged) ? 'move' : 'checkpoint';
}

function moveRow(id: string, progress: GameProgress, owner: string | null): MoveRow {
  const { tick, logLength, bytes, checksum, commits, revision, updatedAt } = progress;
  const seating =
    isShared(progress.seating) || progress.seating.timer ? JSON.stringify(progress.seating) : null;
  const highestSeq = isShared(progress.seating) ? 0 : at(progress.seating.seats, 0).seq;
  return { id, owner, tick, logLength, bytes, checksum, commits, revision, updatedAt, seating, highestSeq };
}
