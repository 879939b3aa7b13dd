import type { Cancel, Timers } from '../timers.js';

// Silence is counted in sweeps rather than in time, so that a stall of the server silences nobody.
const SWEEP_MS = 100;
/** A probe is cheaper together with a message, and a running game sends one every second. */
const SWEEPS_TO_PROBE = { withMessage: 8, alone: 12 };
/** With the second for which a closed stream still counts, a silent player is absent within 3 s. */
const SWEEPS_TO_SILENCE = 19;

/** Whether the other end of a connection is still responding. */
export class Heartbeat {
  readonly listeners = new Set<(isSilent: boolean) => void>();
  private quietSweeps = 0;
  private isProbed = false;

  /** `probe` asks it for a sign of life. */
  constructor(private readonly probe: () => void) {}

  get isSilent(): boolean {
    return this.quietSweeps >= SWEEPS_TO_SILENCE;
  }

  heard(): void {
    const wasSilent = this.isSilent;
    this.quietSweeps = 0;
    this.isProbed = false;
    if (wasSilent) this.tell();
  }

  /** Called just before a message is sent to it. */
  beforeMessage(): void {
    this.probeAfter(SWEEPS_TO_PROBE.withMessage);
  }

  sweep(): void {
    this.quietSweeps++;
    this.probeAfter(SWEEPS_TO_PROBE.alone);
    if (this.quietSweeps === SWEEPS_TO_SILENCE) this.tell();
  }

  private probeAfter(quietSweeps: number): void {
    if (this.quietSweeps < quietSweeps || this.isProbed) return;
    this.isProbed = true;
    this.probe();
  }

  private tell(): void {
    for (const listener of this.listeners) listener(this.isSilent);
  }
}

/** Checks the heartbeats that have listeners, on one timer. */
export class Heartbeats {
  private readonly heartbeats = new Set<Heartbeat>();
  private cancelSweep: Cancel | undefined;

  constructor(private readonly timers: Timers) {}

  onSilenceChange(heartbeat: Heartbeat, listener: (isSilent: boolean) => void): Cancel {
    heartbeat.listeners.add(listener);
    this.heartbeats.add(heartbeat);
    this.cancelSweep ??= this.timers.after(SWEEP_MS, this.sweep);
    if (heartbeat.isSilent) listener(true);
    return () => {
      heartbeat.listeners.delete(listener);
      if (heartbeat.listeners.size === 0) this.heartbeats.delete(heartbeat);
      if (this.heartbeats.size > 0) return;
      this.cancelSweep?.();
      this.cancelSweep = undefined;
    };
  }

  private readonly sweep = (): void => {
    this.cancelSweep = this.timers.after(SWEEP_MS, this.sweep);
    for (const heartbeat of this.heartbeats) heartbeat.sweep();
  };
}
