import { lerp } from './geometry.js';

interface Timed {
  readonly state: { readonly tick: number };
  readonly jump: boolean;
}

/** Where the playhead is: at `tick`, which is `blend` of the way between two moments. */
export interface Instant<M> {
  readonly from: M;
  readonly to: M;
  readonly blend: number;
  readonly tick: number;
}

const TICK_MS = 1000 / 60;
/** How much the newest arrival counts in the running averages. */
const SMOOTHING = 0.08;
/** A longer silence is a pause, and says nothing of the pace. */
const PAUSE_MS = 400;
const CATCH_UP_MS = 250;
/** More pile up only while nothing is drawn, as in a hidden tab. */
const MAX_WAITING = 60;
/** A short jump, as to a new stage, waits its turn so that the events leading to it are not lost. */
const MAX_QUEUED_JUMP_TICKS = 30;

/** Plays moments at the pace they arrive, just far enough behind the newest to ride out their jitter. */
export class Playback<M extends Timed> {
  private current: M | undefined;
  private waiting: M[] = [];
  private tick = 0;
  private arrivedMs = -Infinity;
  private advancedMs = 0;
  private gapTicks = 1;
  private gapMs = TICK_MS;
  private jitterMs = 0;

  /** `onReach` hears of each moment as it comes on screen. */
  constructor(private readonly onReach: (moment: M, before: M | undefined) => void) {}

  add(moment: M, nowMs: number): void {
    const newest = this.waiting.at(-1) ?? this.current;
    const ticks = moment.state.tick - (newest?.state.tick ?? Infinity);
    const isSeek = ticks < 0 || (moment.jump && ticks > MAX_QUEUED_JUMP_TICKS);
    if (isSeek || this.waiting.length >= MAX_WAITING) {
      this.cutTo(moment);
    } else {
      this.measure(ticks, nowMs - this.arrivedMs);
      this.waiting.push(moment);
    }
    this.arrivedMs = nowMs;
  }

  advance(nowMs: number): Instant<M> | undefined {
    const elapsedMs = Math.min(nowMs - this.advancedMs, CATCH_UP_MS);
    this.advancedMs = nowMs;
    const newestTick = this.waiting.at(-1)?.state.tick ?? this.tick;
    this.tick = Math.min(newestTick, this.tick + this.speed(newestTick - this.tick) * elapsedMs);
    while (this.waiting[0] && this.waiting[0].state.tick <= this.tick) {
      const before = this.current;
      this.current = this.waiting[0];
      this.waiting.shift();
      this.onReach(this.current, before);
    }

    const { current: from, tick } = this;
    if (!from) return undefined;
    const [next] = this.waiting;
    const to = next && !next.jump ? next : from;
    const blend = to === from ? 0 : (tick - from.state.tick) / (to.state.tick - from.state.tick);
    return { from, to, blend, tick };
  }

  private cutTo(moment: M): void {
    this.current = moment;
    this.waiting = [];
    this.tick = moment.state.tick;
    this.onReach(moment, undefined);
  }

  private measure(ticks: number, ms: number): void {
    if (ticks === 0 || ms > PAUSE_MS) return;
    this.jitterMs = lerp(this.jitterMs, Math.abs(ms - this.gapMs), SMOOTHING);
    this.gapTicks = lerp(this.gapTicks, ticks, SMOOTHING);
    this.gapMs = lerp(this.gapMs, Math.max(ms, 1), SMOOTHING);
  }

  /** In ticks a millisecond. It never drops to nothing, so that the last moment is always reached. */
  private speed(ticksBehind: number): number {
    const pace = this.gapTicks / this.gapMs;
    const cushion = pace * (this.gapMs / 2 + TICK_MS + 2 * this.jitterMs);
    return Math.max(pace / 2, pace + (ticksBehind - cushion) / CATCH_UP_MS);
  }
}
