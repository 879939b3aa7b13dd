import type { Board } from './board.js';
import type { GameEvent } from './event.js';
import {
  type GameChange,
  type GameClock,
  type GameOrigin,
  type GameProgress,
  isOver,
  type LogEntry,
  type PauseReason,
  type SavedGame,
  type Snapshot,
  type Status,
  type Visibility,
} from './game-record.js';
import type { Mark } from './mark.js';
import type { Player } from './player.js';
import type { Engine, Rules, Tally } from './rules.js';
import type { Work } from './work.js';

/** A game as the API shows it. */
export interface GameView {
  readonly id: string;
  readonly kind: string;
  readonly name: string | null;
  readonly player: Player;
  readonly status: Status;
  readonly pauseReason: PauseReason | null;
  readonly clock: GameClock;
  readonly visibility: Visibility;
  readonly ranked: boolean;
  readonly autopilot: boolean;
  readonly setup: unknown;
  readonly revision: number;
  readonly createdAt: string;
  readonly updatedAt: string;
  readonly board: Board;
  readonly state: unknown;
}

/** The effort of replaying is counted in ticks. A snapshot is due after a minute's worth. */
const SNAPSHOT_EFFORT = 3600;
const EFFORT_PER_ENTRY = 20;
/** A log entry's key and tick. */
const BYTES_AN_ENTRY = 50;

/** A game is its setup plus its input log; the engine holds where they lead. */
export abstract class Game {
  readonly origin: GameOrigin;
  readonly progress: GameProgress;
  abstract readonly rules: Rules;
  abstract readonly engine: Engine;

  private unsaved: LogEntry[] = [];
  private savedStatus: Status;
  private snapshotSize: number;
  protected effortSinceSnapshot = 0;

  constructor({ origin, progress, snapshot }: SavedGame) {
    this.origin = origin;
    this.progress = { ...progress };
    this.savedStatus = progress.status;
    this.snapshotSize = snapshot?.state.length ?? 0;
  }

  /** How far it has come: in ticks, or in steps of the current line. */
  abstract get position(): number;

  get hasUnsavedInputs(): boolean {
    return this.unsaved.length > 0;
  }

  abstract tally(): Tally;

  /** Plays and logs inputs from another game or a replay, up to `position`. */
  abstract follow(inputs: readonly unknown[], position: number, events?: GameEvent[]): Work<void>;

  /** Plays the entries after the snapshot, and whatever time passed after the last one. */
  abstract catchUp(tail: readonly LogEntry[]): Work<void>;

  protected abstract marks(): Mark[];

  protected abstract snapshotState(): unknown;

  /** Counts one write by the player. */
  revise(now: number): void {
    this.progress.revision++;
    this.progress.updatedAt = now;
  }

  view(player: Player): GameView {
    const { origin, progress } = this;
    return {
      id: origin.id,
      kind: origin.kind,
      name: progress.name,
      player,
      status: progress.status,
      pauseReason: progress.pauseReason,
      clock: origin.clock,
      visibility: progress.visibility,
      ranked: origin.ranked,
      autopilot: progress.autopilot,
      setup: this.rules.shownSetup?.(origin.setup, origin.ranked && !isOver(progress.status)) ?? origin.setup,
      revision: progress.revision,
      createdAt: new Date(origin.createdAt).toISOString(),
      updatedAt: new Date(progress.updatedAt).toISOString(),
      board: this.engine.board(),
      state: this.engine.view(),
    };
  }

  copy(): SavedGame {
    return { origin: this.origin, progress: { ...this.progress }, snapshot: this.snapshot(), tail: [] };
  }

  /** Hands over what is new. If storing it fails, this copy of the game must be thrown away. */
  takeChange(): GameChange {
    const { unsaved: entries, progress } = this;
    // A game that is created already over, by a fork or an import, was not played by its player.
    const marks =
      progress.commits > 0 && isOver(progress.status) && !isOver(this.savedStatus) ? this.marks() : [];
    this.unsaved = [];
    this.savedStatus = progress.status;
    this.progress.commits++;
    return {
      origin: this.origin,
      progress: { ...this.progress },
      entries,
      marks,
      snapshot: this.snapshotIfDue(),
    };
  }

  protected log(input: unknown): void {
    this.unsaved.push({ tick: this.progress.tick, input });
    this.progress.logLength++;
    this.progress.bytes += BYTES_AN_ENTRY + JSON.stringify(input).length;
    this.countEntry();
  }

  protected countEntry(): void {
    this.effortSinceSnapshot += EFFORT_PER_ENTRY;
  }

  private snapshotIfDue(): Snapshot | null {
    // Larger snapshots are taken less often, so that a long undo history adds nothing to the cost of a move.
    if (this.effortSinceSnapshot < Math.max(SNAPSHOT_EFFORT, this.snapshotSize)) return null;
    const snapshot = this.snapshot();
    this.effortSinceSnapshot = 0;
    this.snapshotSize = snapshot.state.length;
    return snapshot;
  }

  private snapshot(): Snapshot {
    return {
      format: this.rules.snapshotFormat,
      logLength: this.progress.logLength,
      state: JSON.stringify(this.snapshotState()),
    };
  }
}
