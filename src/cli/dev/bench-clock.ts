import { Uptime } from '../../domain/game/uptime.js';
import type { Timers } from '../../runtime/timers.js';

/** The time of the workbench's game, which can stand still and skip ahead. */
export class BenchClock extends Uptime {
  private ms = 0;
  private runningSince: number | undefined;

  constructor(private readonly timers: Timers) {
    super();
  }

  now(): number {
    return this.ms + (this.runningSince === undefined ? 0 : this.timers.elapsed() - this.runningSince);
  }

  timeOf(uptime: number): number {
    return this.timers.now() + uptime - this.now();
  }

  run(isRunning: boolean): void {
    this.ms = this.now();
    this.runningSince = isRunning ? this.timers.elapsed() : undefined;
  }

  skipTo(uptime: number): void {
    this.ms += Math.max(0, uptime - this.now());
  }
}
