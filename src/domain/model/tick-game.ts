import type { Steer } from './direction.js';
import { checkLimit, GridcadeError } from './errors.js';
import type { GameEvent } from './event.js';
import type { LogEntry, PauseReason, SavedGame } from './game-record.js';
import { Game } from './game.js';
import { type TickEngine, type TickRules, TICKS_PER_SECOND } from './rules.js';
import type { Work } from './work.js';

export const MAX_TICKS_A_REQUEST = 36_000;
export const MAX_TICKS_A_GAME = 24 * 60 * 60 * TICKS_PER_SECOND;
export const MAX_INPUTS_A_GAME = 1_000_000;
export const MAX_PENDING_INPUTS = 10_000;

const TICKS_BETWEEN_YIELDS = 128;

/** A direction that acts on the tick `atTick`. */
export interface TickInput {
  readonly atTick: number;
  readonly direction: Steer;
}

interface TickSnapshot {
  readonly engine: unknown;
  readonly pending: [number, Steer][];
}

/** A game in which time passes: by the tick loop if its clock is real time, on request if it is stepped. */
export class TickGame extends Game {
  readonly engine: TickEngine;
  /** Inputs by the tick they will act on, so that of several for one tick the last wins. */
  private readonly pending: Map<number, Steer>;

  constructor(
    readonly rules: TickRules,
    saved: SavedGame,
  ) {
    super(saved);
    const { origin, snapshot } = saved;
    const state = snapshot && (JSON.parse(snapshot.state) as TickSnapshot);
    this.engine = state ? rules.restore(origin.setup, state.engine) : rules.start(origin.setup);
    this.pending = new Map(state?.pending);
  }

  /** The tick that an input asking for `atTick` acts on: the past cannot be changed. */
  actingTick(atTick = 0): number {
    return Math.max(atTick, this.engine.tick + 1);
  }

  checkNotOver(): void {
    const { outcome } = this.engine;
    if (outcome) throw new GridcadeError('GAME_OVER', `This game is over: it was ${outcome}.`);
  }

  checkRoomFor(inputs: readonly TickInput[]): void {
    const added = new Set(
      inputs.map(({ atTick }) => this.actingTick(atTick)).filter((t) => !this.pending.has(t)),
    );
    checkLimit(this.pending.size + added.size, MAX_PENDING_INPUTS, 'pending inputs');
    checkLimit(this.progress.logLength + inputs.length, MAX_INPUTS_A_GAME, 'inputs a game');
  }

  checkTimeFor(ticks: number): void {
    checkLimit(ticks, MAX_TICKS_A_REQUEST, 'ticks a request');
    checkLimit(this.engine.tick + ticks, MAX_TICKS_A_GAME, 'ticks (24 hours) a game');
  }

  get outOfTime(): boolean {
    return this.engine.tick >= MAX_TICKS_A_GAME;
  }

  accept({ atTick, direction }: TickInput): void {
    const input: TickInput = { atTick: this.actingTick(atTick), direction };
    this.pending.set(input.atTick, direction);
    this.log(input);
  }

  step(events: GameEvent[]): void {
    const { engine, pending, progress } = this;
    const steer = pending.size > 0 ? pending.get(engine.tick + 1) : undefined;
    if (steer) pending.delete(engine.tick + 1);
    engine.step(steer, events);
    progress.tick = engine.tick;
    this.effortSinceSnapshot++;
    if (engine.outcome) progress.status = engine.outcome;
  }

  /** Stops early at game over. Without `events`, what happens is not collected. */
  *stepTo(tick: number, events?: GameEvent[]): Work<void> {
    while (this.engine.tick < tick && !this.engine.outcome) {
      this.step(events ?? []);
      if (this.engine.tick % TICKS_BETWEEN_YIELDS === 0) yield;
    }
  }

  pause(reason: PauseReason): void {
    this.progress.status = 'paused';
    this.progress.pauseReason = reason;
  }

  resume(): void {
    this.progress.status = 'playing';
    this.progress.pauseReason = null;
  }

  *catchUp(tail: readonly LogEntry[]): Work<void> {
    const savedTick = this.progress.tick;
    for (const entry of tail) {
      yield* this.stepTo(entry.tick);
      const { atTick, direction } = entry.input as TickInput;
      this.pending.set(atTick, direction);
      this.countEntry();
    }
    yield* this.stepTo(savedTick);
  }

  protected snapshotState(): TickSnapshot {
    return { engine: this.engine.snapshot(), pending: [...this.pending] };
  }
}
