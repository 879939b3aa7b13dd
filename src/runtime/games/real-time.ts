import type { CommitPriority } from '../../domain/features/playing/active-games.js';
import type { Receipt } from '../../domain/features/receipts.js';
import type { GameEvent } from '../../domain/game/definition/event.js';
import { RulesFault } from '../../domain/game/engine/rules.js';
import { MAX_SECONDS_PER_GAME } from '../../domain/game/engine/tick-engine.js';
import type { Game } from '../../domain/game/game.js';
import type { FrameFeed } from '../streams/frame-feed.js';
import type { InputFeed } from '../streams/input-feed.js';
import type { Timers } from '../timers.js';
import type { Attendance } from './attendance.js';
import type { GameRoom } from './game-room.js';
import type { GameListener, GameWriter } from './game-writer.js';
import type { Lease } from './lease.js';
import type { RunningGames } from './running-games.js';
import { BEATS_PER_SECOND, type Ticker } from './tick-loop.js';

/** Every 15th beat of a game is a checkpoint... */
const CHECKPOINT_BEATS = 15;
/** ...and it is saved at one of them at least once a second. */
const UNSAVED_BEATS = BEATS_PER_SECOND - CHECKPOINT_BEATS + 1;
/** A game this far ahead of the disk waits for it, which bounds what a crash can take back. */
const MAX_UNCOMMITTED_BEATS = 120;

/** What a game's ticks are taken to cost in a second, until they have been measured. */
const USUAL_MS = 1;
/** More than this at one go is taken for a stall of the server, which is not the game's doing. */
const MAX_COUNTED_MS = 50;
/** How much the last second counts in the moving average of a game's cost. */
const COST_WEIGHT = 1 / 2;

/** A game whose ticks cost more than this in a second has each on its beat, so that they do not pile up. */
const MAX_PUT_OFF_MS = 10;

/** A seat that is absent for this much of play has left. */
const MAX_ABSENT_BEATS = 60 * BEATS_PER_SECOND;

export interface TickServices {
  readonly running: RunningGames;
  readonly timers: Timers;
  readonly lease: Lease;
}

/** Drives a game from the tick loop: steps it, shows it, saves it, and pauses it when nobody is there. */
export class RealTime implements Ticker {
  // Kept here, since by a game's next tick whatever it reads has left the processor's cache.
  private readonly game: Game;
  private readonly frames: FrameFeed;
  private readonly inputs: InputFeed;
  /** Set on its first beat. */
  private phase: number | undefined;
  private readonly beatsPerTick: number;
  private readonly lastTick: number;
  /** The time that its ticks have taken since its last review, and the average of that in a second. */
  private usedMs = 0;
  private msPerSecond = USUAL_MS;
  /** Spares most ticks the look at who is there. */
  private attendedUntilMs = 0;
  /**
   * Its ticks are put off until this beat, or until a command comes. Most of a tick's cost is fetching the game into
   * the processor's cache, so several in a row cost little more than one.
   */
  private wakeBeat = 0;
  /** What that was before the last command came. */
  private plannedBeat = 0;
  private ticksOwed = 0;
  /** Empty between ticks. Most ticks have no events, and so allocate no list. */
  private readonly events: GameEvent[] = [];
  /** By seat: for how many beats of play it has been absent. */
  private readonly absences: number[] = [];

  private readonly attendance: Attendance;

  constructor(
    private readonly writer: GameWriter,
    private readonly room: GameRoom,
    private readonly listener: Pick<GameListener, 'failed'>,
    private readonly services: TickServices,
  ) {
    const game = (this.game = writer.game);
    this.frames = room.audience.frames;
    this.inputs = room.audience.inputs;
    this.attendance = room.attendance;
    this.lastTick = MAX_SECONDS_PER_GAME * game.rules.ticksPerSecond;
    this.beatsPerTick = BEATS_PER_SECOND / game.rules.ticksPerSecond;
  }

  /** Saves the game, and gives up its place in the loop unless it runs or is about to. */
  save(receipt: Receipt | null, events?: readonly GameEvent[], priority?: CommitPriority): void {
    const { game } = this;
    if (!game.isRunning && game.progress.pauseReason !== 'starting') this.stop();
    // What nobody waits for is no reason to wake the game either.
    else if (priority === 'later') this.wakeBeat = this.plannedBeat;
    this.writer.save(receipt, events, priority);
  }

  /** Throws if the loop has no room. */
  reserve(): void {
    this.services.running.reserve(this, this.playerIds(), this.msPerSecond);
  }

  /** Throws as `reserve` does. */
  start(): void {
    if (this.game.isRunning) return;
    this.reserve();
    this.services.running.start(this);
  }

  stop(): void {
    this.phase = undefined;
    this.wakeBeat = this.plannedBeat = this.ticksOwed = 0;
    this.services.running.release(this);
  }

  tick(beat: number, elapsedMs: number): void {
    if (beat < this.wakeBeat && elapsedMs < this.attendedUntilMs) {
      if ((beat + (this.phase ?? 0)) % this.beatsPerTick === 0) this.ticksOwed++;
      return;
    }
    if (this.writer.committedTick === undefined || !this.services.lease.holds()) return;
    const ownBeat = beat + (this.phase ??= this.phaseFrom(beat));
    if (this.ticksOwed > 0 && !this.catchUp()) return;
    try {
      if (this.mayRun(elapsedMs)) this.run(ownBeat, elapsedMs);
      // A command that is waiting may bring the player back.
      else if (this.room.commands.length === 0) this.pause('absent');
      if (this.game.isRunning) this.wakeBeat = beat + this.beatsUntilNeeded(ownBeat);
    } catch (error) {
      this.fail(error);
    }
  }

  /** Runs the ticks that were put off. Returns whether the game goes on. */
  catchUp(): boolean {
    this.plannedBeat = this.wakeBeat;
    this.wakeBeat = 0;
    if (this.ticksOwed === 0) return this.game.isRunning;
    const { timers } = this.services;
    const startMs = timers.elapsed();
    try {
      this.game.engine.watched(() => {
        while (this.ticksOwed > 0) {
          this.ticksOwed--;
          this.step();
        }
      });
      this.count(timers.elapsed() - startMs, 0);
      return this.game.isRunning;
    } catch (error) {
      this.fail(error);
      return false;
    }
  }

  /** A game that cannot be shown can still be played, so only its streams end. */
  fail(error: unknown): void {
    if (error instanceof RulesFault && this.room.audience.size > 0) this.room.audience.failAll(error);
    else this.listener.failed('The rules failed, and the game was stopped', error);
  }

  /** However slow the game, its first tick comes a whole tick after its start, as a client that runs ahead expects. */
  private phaseFrom(firstBeat: number): number {
    const { room, beatsPerTick } = this;
    return room.phase - ((firstBeat - 1 + room.phase) % beatsPerTick);
  }

  private run(ownBeat: number, elapsedMs: number): void {
    const { writer, game } = this;
    if (ownBeat % this.beatsPerTick === 0) this.stepAndShow(ownBeat);
    if (ownBeat % CHECKPOINT_BEATS !== 0 || !game.isRunning) return;
    if (ownBeat % BEATS_PER_SECOND === 0 && !this.review()) this.pause('overload');
    else if (this.dropAbsent(elapsedMs)) this.save(null);
    else if (this.beatsSince(writer.saved.tick) >= UNSAVED_BEATS) this.save(null, [], 'later');
  }

  private stepAndShow(ownBeat: number): void {
    const { writer, game, beatsPerTick } = this;
    const { timers } = this.services;
    const startMs = timers.elapsed();
    if (!this.step()) return;
    const steppedMs = timers.elapsed();
    this.frames.show(writer, ownBeat / beatsPerTick, BEATS_PER_SECOND / beatsPerTick);
    const { journal } = game.ticking;
    if (journal) this.inputs.show(game, journal, writer.committed, ownBeat);
    // One viewer's frames count as the game's own. An audience pays for itself, and so cannot get a game stopped.
    this.count(steppedMs - startMs, (timers.elapsed() - steppedMs) / (this.room.audience.size || 1));
  }

  private count(steppingMs: number, showingMs: number): void {
    this.game.log.countWork(steppingMs);
    this.usedMs += Math.min(steppingMs + showingMs, MAX_COUNTED_MS);
  }

  /** Returns whether the game may go on at what it now costs. */
  private review(): boolean {
    this.msPerSecond += (this.usedMs - this.msPerSecond) * COST_WEIGHT;
    this.usedMs = 0;
    return this.services.running.review(this, this.playerIds(), this.msPerSecond);
  }

  /** Of those who are still playing. */
  private playerIds(): string[] {
    return this.game.table.humans.map(({ playerId }) => playerId);
  }

  /** Returns whether there is a new tick to show. The last is shown once it is saved. */
  private step(): boolean {
    const { game } = this;
    const { committedTick = -Infinity } = this.writer;
    if (this.beatsSince(committedTick) >= MAX_UNCOMMITTED_BEATS || game.engine.tick >= this.lastTick)
      return false;
    game.step(this.events);
    if (this.events.length === 0 && !game.engine.isOver) return true;
    const events = this.events.splice(0);
    if (game.engine.isOver) {
      this.save(null, events);
      return false;
    }
    this.frames.collect(events);
    if (events.some(({ type }) => game.rules.milestones.includes(type))) this.save(null);
    return true;
  }

  /** Until a viewer or the next checkpoint needs the game. */
  private beatsUntilNeeded(ownBeat: number): number {
    const { game, beatsPerTick } = this;
    const isCostly = this.msPerSecond + this.usedMs > MAX_PUT_OFF_MS;
    if (isCostly || this.room.commands.length > 0 || (game.ticking.journal && !this.isForeseen())) return 1;
    const nextFrameBeat =
      beatsPerTick *
      this.frames.nextDueTick(Math.floor(ownBeat / beatsPerTick), BEATS_PER_SECOND / beatsPerTick);
    return Math.min(nextFrameBeat - ownBeat, CHECKPOINT_BEATS - (ownBeat % CHECKPOINT_BEATS));
  }

  /** Whether its one viewer is its player, who has the rules, and can tell every tick without us. */
  private isForeseen(): boolean {
    const { game } = this;
    if (game.isSealed || game.progress.autopilot) return false;
    return this.room.audience.size === 1 && this.inputs.loneSeat(game) !== null;
  }

  /** Returns whether anyone did. */
  private dropAbsent(elapsedMs: number): boolean {
    const { game } = this;
    if (!game.table.isShared) return false;
    const gone = game.table.contenders.filter(({ seat, playerId }) => {
      const isThere = this.attendance.has(playerId, elapsedMs);
      this.absences[seat] = isThere ? 0 : (this.absences[seat] ?? 0) + CHECKPOINT_BEATS;
      return this.absences[seat] >= MAX_ABSENT_BEATS;
    });
    if (gone.length === 0) return false;
    game.table.depart(
      gone.map(({ seat }) => seat),
      'absent',
    );
    game.revise(this.services.timers.now());
    return true;
  }

  private beatsSince(tick: number): number {
    return (this.game.engine.tick - tick) * this.beatsPerTick;
  }

  /** On autopilot, any viewer counts. */
  private mayRun(elapsedMs: number): boolean {
    if (elapsedMs >= this.attendedUntilMs) {
      const ids = this.game.progress.autopilot ? [undefined] : this.playerIds();
      this.attendedUntilMs = Math.max(0, ...ids.map((id) => this.attendance.presentUntil(id, elapsedMs)));
    }
    return elapsedMs < this.attendedUntilMs && this.game.engine.tick < this.lastTick;
  }

  private pause(reason: 'absent' | 'overload'): void {
    this.game.pause(reason);
    // Those at a table have not left, so nothing else would start its countdown.
    if (reason === 'overload')
      for (const id of this.playerIds()) this.attendance.noticeAtTable(this.game, id);
    this.save(null);
  }
}
