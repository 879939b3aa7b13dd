import { EntitySchema } from 'typeorm';
import type { PlayerRecord } from '../../domain/features/player-resources.js';
import type { Receipt } from '../../domain/features/receipts.js';
import type { Start } from '../../domain/game/engine/engine.js';
import type { GameOrigin, GameProgress, Snapshot } from '../../domain/game/game-record.js';
import type { KindStorage } from '../kind-storage.js';
import { LinkEntity } from './account-entities.js';
import { AuditEntity, PlayerChangeEntity } from './admin-entities.js';
import {
  boolean,
  columns,
  integer,
  large,
  optionalText,
  ownedBy,
  primary,
  text,
  time,
} from './column-types.js';
import { AttemptEntity, ChallengeEntity } from './daily-entities.js';
import { DeliveryEntity, DeliverySeatEntity } from './delivery-entities.js';
import { InstallationEntity } from './release.js';
import { BestEntity, LeaderboardEntryEntity, ResultEntity } from './result-entities.js';
import { RatingChangeEntity, RatingEntity, SeatEntity, UptimeEntity } from './table-entities.js';

export interface GameRow
  extends Omit<GameOrigin, keyof Start | 'source' | 'daily'>, Omit<GameProgress, 'seating' | 'endedByPlay'> {
  /** Null in a row of release 1.0.0. */
  readonly endedByPlay: boolean | null;
  /** JSON text. Null in a game of one seat with no timer, which needs only `playerId` and `highestSeq`. */
  readonly seating: string | null;
  readonly highestSeq: number;
  /** While it has room, where those who look for a game find it. */
  readonly lobby: string | null;
  readonly code: string | null;
  /** In a cluster, the node that runs it or last did. */
  readonly owner: string | null;
}

/** Apart from its game's row, which is rewritten every second, because a setup can be 100 kB. */
export interface SetupRow extends Omit<Start, 'setup'>, Pick<GameOrigin, 'source'> {
  readonly gameId: string;
  readonly setup: string;
  /** The day of its daily challenge, as JSON text. */
  readonly daily: string | null;
}

export interface SnapshotRow extends Snapshot {
  readonly gameId: string;
}

export interface LogEntryRow {
  readonly gameId: string;
  readonly position: number;
  readonly tick: number;
  readonly input: string;
}

export interface ReceiptRow extends Omit<Receipt, 'outcome'> {
  readonly outcome: string;
}

export const IS_GUEST = "token_hash <> ''";

export const PlayerEntity = new EntitySchema<PlayerRecord>({
  name: 'players',
  columns: columns({
    id: primary(text),
    name: text,
    banned: { ...boolean, default: false },
    tokenHash: text,
    createdAt: time,
    otherTokenHashes: { ...text, default: '' },
    subject: optionalText,
    transferHash: optionalText,
    transferExpiresAt: { ...time, nullable: true },
    seenAt: { ...time, nullable: true },
    namedAt: { ...time, nullable: true },
  }),
  indices: [
    { name: 'players_guests', columns: ['seenAt'], where: IS_GUEST },
    { name: 'players_transfer', columns: ['transferHash'], where: 'transfer_hash IS NOT NULL' },
    // Of an expression, which only its migration can describe.
    { name: 'players_by_name', synchronize: false },
  ],
});

// The conditions of partial indexes. A query must spell one out to use its index; bound parameters do not match.
export const RUNNING = "status = 'playing' AND clock = 'realtime'";
export const TURNS_IN_PUBLIC =
  "status = 'playing' AND clock <> 'realtime' AND visibility = 'public' AND revision > 0";
export const HAS_DUE_AT = 'due_at IS NOT NULL';
export const IN_LOBBY = 'lobby IS NOT NULL';
export const HAS_CODE = 'code IS NOT NULL';
export const COUNTED = 'bytes > 0';

// Other conditions on games.
export const UNDECIDED = "status IN ('playing', 'paused', 'waiting')";
export const IS_SERVED = "kind || '/' || rules_version IN (:...served)";

export const GameEntity = new EntitySchema<GameRow>({
  name: 'games',
  columns: columns({
    id: primary(text),
    kind: text,
    rulesVersion: integer,
    playerId: ownedBy('players', 'games_player'),
    clock: text,
    ranked: boolean,
    createdAt: time,
    name: optionalText,
    visibility: text,
    autopilot: boolean,
    status: text,
    pauseReason: optionalText,
    revision: integer,
    tick: integer,
    highestSeq: integer,
    pauses: { ...integer, default: 0 },
    logLength: integer,
    bytes: large,
    commits: integer,
    updatedAt: time,
    owner: optionalText,
    seating: optionalText,
    lobby: optionalText,
    dueAt: { ...time, nullable: true },
    endedByPlay: { ...boolean, nullable: true },
    checksum: { ...integer, nullable: true },
    code: optionalText,
  }),
  indices: [
    { name: 'games_by_code', columns: ['code'], where: HAS_CODE },
    { name: 'games_last_played', columns: ['playerId', 'updatedAt', 'id'] },
    { name: 'games_by_age', columns: ['createdAt', 'id'] },
    { name: 'games_running', columns: ['id'], where: RUNNING },
    { name: 'games_in_public', columns: ['updatedAt'], where: TURNS_IN_PUBLIC },
    { name: 'games_due', columns: ['dueAt', 'id'], where: HAS_DUE_AT },
    { name: 'games_in_lobby', columns: ['lobby', 'updatedAt', 'id'], where: IN_LOBBY },
  ],
});

export const SetupEntity = new EntitySchema<SetupRow>({
  name: 'setups',
  columns: columns({
    gameId: primary(ownedBy('games', 'setups_game')),
    setup: text,
    seats: { ...integer, default: 1 },
    key: optionalText,
    source: { ...text, name: 'origin', default: 'created' },
    daily: optionalText,
  }),
});

export const LogEntryEntity = new EntitySchema<LogEntryRow>({
  name: 'log_entries',
  withoutRowid: true,
  columns: columns({
    gameId: primary(ownedBy('games', 'log_entries_game')),
    position: primary(integer),
    tick: integer,
    input: text,
  }),
});

export const SnapshotEntity = new EntitySchema<SnapshotRow>({
  name: 'snapshots',
  columns: columns({
    gameId: primary(ownedBy('games', 'snapshots_game')),
    format: integer,
    logLength: integer,
    state: text,
  }),
});

export const ReceiptEntity = new EntitySchema<ReceiptRow>({
  name: 'receipts',
  columns: columns({
    playerId: primary(ownedBy('players', 'receipts_player')),
    key: primary(text),
    fingerprint: text,
    createdAt: time,
    outcome: text,
    bytes: { ...integer, default: 0 },
  }),
  indices: [
    { name: 'receipts_age', columns: ['createdAt'] },
    { name: 'receipts_counted', columns: ['playerId', 'bytes'], where: COUNTED },
  ],
});

export const NodeEntity = new EntitySchema<{
  id: string;
  leaseUntil: number;
  handedOver: boolean;
  release: string;
}>({
  name: 'nodes',
  columns: columns({ id: primary(text), leaseUntil: time, handedOver: boolean, release: text }),
});

/** The shared tables and those of the kinds. Each comes after those that it refers to. */
export function entitiesWith(kinds: readonly KindStorage[]): EntitySchema[] {
  return [
    InstallationEntity,
    NodeEntity,
    PlayerChangeEntity,
    AuditEntity,
    PlayerEntity,
    LinkEntity,
    GameEntity,
    SetupEntity,
    LogEntryEntity,
    SnapshotEntity,
    ReceiptEntity,
    BestEntity,
    ResultEntity,
    LeaderboardEntryEntity,
    ChallengeEntity,
    AttemptEntity,
    SeatEntity,
    RatingEntity,
    RatingChangeEntity,
    UptimeEntity,
    DeliveryEntity,
    DeliverySeatEntity,
    ...kinds.flatMap(({ entities }) => entities),
  ];
}
