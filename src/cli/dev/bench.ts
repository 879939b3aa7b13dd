import { hasCode } from '../../domain/common/errors.js';
import type { Rules } from '../../domain/game/engine/rules.js';
import type { Cancel, Timers } from '../../runtime/timers.js';
import { BenchClock } from './bench-clock.js';
import { BenchGame, NO_PAST } from './bench-game.js';
import { Prediction } from './prediction.js';
import type { Inspection, Sight, Table } from './protocol.js';
import { inspectionOf, sightsOf } from './views.js';

/** Bots wait at least this long, so that their moves can be followed. */
const MIN_BOT_MS = 300;
/** The page shows a timer's seconds, and Node cannot sleep for the 30 days that one may run. */
const MAX_SLEEP_MS = 1000;
const INSPECTIONS_A_SECOND = 5;

export interface BenchListener {
  onSights(sights: readonly Sight[]): void;
  onInspection(inspection: Inspection): void;
  onFault(error: unknown): void;
}

/** Runs the workbench's game: its time, its bots, and the way back to any point. */
export class Bench {
  current: BenchGame;
  private readonly clock: BenchClock;
  private readonly bots = new Set<number>();
  /** A game that is `waiting` goes on as soon as somebody plays. One that is `paused` does not. */
  private mode: 'running' | 'waiting' | 'paused' = 'waiting';
  private isWatched = false;
  private latencyMs = 0;
  private prediction: Prediction | undefined;
  private nextTickAt = 0;
  private lastBot = -1;
  private cancel: Cancel | undefined;

  /** Throws if the rules refuse the table, or fail. */
  constructor(
    rules: Rules,
    table: Table,
    private readonly timers: Timers,
    private readonly listener: BenchListener,
  ) {
    this.clock = new BenchClock(timers);
    this.current = new BenchGame(rules, table, this.clock);
    sightsOf(this.current, true);
  }

  private get isRunning(): boolean {
    return this.mode === 'running' && this.isWatched && !this.current.engine.isOver;
  }

  /** Plays the log again under edited rules. If they fail, it throws, and the old rules go on. */
  reload(rules: Rules, table: Table): void {
    const { current } = this;
    const past = rules.pace === current.rules.pace ? current.past : NO_PAST;
    // Rules that refused a move may take it again.
    const point = current.refusal ? past.end : Math.min(current.point, past.end);
    const next = new BenchGame(rules, table, this.clock, past, point);
    sightsOf(next, true);
    if (next.point < point) this.wait();
    this.replace(next);
  }

  /** One step beyond the end plays on by a tick, a bot's move or a timer. */
  goTo(point: number): void {
    const { rules, table, past } = this.current;
    this.wait();
    if (point > past.end && this.current.point === past.end) this.change(() => this.advance(true));
    else this.replace(new BenchGame(rules, table, this.clock, past, Math.min(point, past.end)));
  }

  /** Changes the game, and lets it go on if it was waiting. A refusal throws. */
  play(action: (game: BenchGame) => void): void {
    this.change(() => {
      action(this.current);
      if (this.mode === 'waiting') this.mode = 'running';
    });
  }

  move(seat: number, input: object, isHeld: boolean): void {
    const lead = this.isRunning ? (this.prediction?.leadTicks ?? 0) : 0;
    this.play((game) => game.move(seat, input, game.engine.tick + lead + 1, isHeld));
  }

  handToBot(seat: number, isOn: boolean): void {
    if (isOn) this.bots.add(seat);
    else this.bots.delete(seat);
    this.play(() => undefined);
  }

  run(isOn: boolean): void {
    this.mode = isOn ? 'running' : 'paused';
    this.show(false);
  }

  /** Time stands still while no page is open. */
  watch(isWatched: boolean): void {
    this.isWatched = isWatched;
    this.show(true);
  }

  /** Shows each seat what synced play would predict with this round trip. */
  predict(latencyMs: number): void {
    this.latencyMs = latencyMs;
    const leadTicks = Math.round((latencyMs * this.current.rules.ticksPerSecond) / 2000);
    this.prediction = leadTicks > 0 ? new Prediction(leadTicks) : undefined;
  }

  stop(): void {
    this.cancel?.();
  }

  private wait(): void {
    if (this.mode === 'running') this.mode = 'waiting';
  }

  private replace(game: BenchGame): void {
    this.current = game;
    this.predict(this.latencyMs);
    this.show(true);
  }

  /** After a fault the game may be half changed, so it is played again up to where it was. */
  private change(action: () => void, isByItself = false): void {
    const { rules, table, point } = this.current;
    try {
      action();
    } catch (error) {
      if (!isByItself && !hasCode(error, 'INTERNAL')) throw error;
      this.wait();
      this.listener.onFault(error);
      return this.replace(new BenchGame(rules, table, this.clock, this.current.past, point));
    }
    this.show(false, isByItself);
  }

  /** Does the next thing that needs no player. A timer that is not due yet fires only if `mayHurry`. */
  private advance(mayHurry: boolean): void {
    const { current } = this;
    const { botsToMove, seating } = current.game.table;
    // Each in turn, since a seat that may always move would otherwise be the only one to do so.
    const bot = botsToMove.find((seat) => seat > this.lastBot) ?? botsToMove[0];
    if (current.rules.pace === 'tick') {
      current.step();
      this.prediction?.record(current);
    } else if (seating.timer && seating.timer.dueAt <= this.clock.now()) current.fireTimer();
    else if (bot !== undefined) current.playBot((this.lastBot = bot));
    else if (seating.timer && mayHurry) current.fireTimer();
  }

  private show(jump: boolean, isByItself = false): void {
    const { current, isRunning, listener } = this;
    const { rules, engine } = current;
    this.cancel?.();
    this.clock.run(isRunning);
    try {
      current.handToBots(this.bots);
      const sights = sightsOf(current, jump, isRunning ? this.prediction : undefined);
      // A countdown in a drawing would run on.
      listener.onSights(isRunning ? sights : sights.map((sight) => ({ ...sight, timer: null })));
      const isInspected = engine.tick % Math.ceil(rules.ticksPerSecond / INSPECTIONS_A_SECOND || 1) === 0;
      if (!isByItself || !isRunning || isInspected)
        listener.onInspection(inspectionOf(current, isRunning, this.clock.now()));
      if (isRunning) this.schedule(isByItself);
    } catch (error) {
      this.wait();
      listener.onFault(error);
    }
  }

  private schedule(isByItself: boolean): void {
    const { rules, game } = this.current;
    const now = this.clock.now();
    // After a stall, the game goes on from where it is, and does not race to catch up.
    if (isByItself && rules.pace === 'tick')
      this.nextTickAt = Math.max(now, this.nextTickAt + 1000 / rules.ticksPerSecond);
    const { botsToMove, seating } = game.table;
    const botAt = botsToMove.length > 0 ? now + Math.max(MIN_BOT_MS, rules.botMs) : undefined;
    const timerAt = seating.timer?.dueAt ?? Infinity;
    const turnAt = botAt === undefined && seating.timer ? now + MAX_SLEEP_MS : (botAt ?? Infinity);
    const dueAt = rules.pace === 'tick' ? this.nextTickAt : Math.min(turnAt, timerAt);
    if (dueAt === Infinity) return;
    this.cancel = this.timers.after(dueAt - now, () => {
      try {
        this.change(() => this.advance(false), true);
      } catch (error) {
        // Rules that are not deterministic may fail again as their log is played back.
        this.listener.onFault(error);
      }
    });
  }
}
