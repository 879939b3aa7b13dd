import type { Referee } from '../../domain/features/seats/referee.js';
import type { DueGame, TableResources } from '../../domain/features/seats/table-resources.js';
import type { Rulebook } from '../../domain/game/engine/rulebook.js';
import type { Broadcasts } from '../broadcasts.js';
import { ownJob } from '../jobs/jobs.js';
import type { Scheduler } from '../jobs/scheduler.js';
import { PeriodicTask } from '../periodic-task.js';
import type { Reporter } from '../reporter.js';
import type { Cancel } from '../timers.js';
import type { ServerUptime } from './server-uptime.js';

const GAMES_AT_ONCE = 100;
/** Games that fall due close together share a round. A timer is late by up to this, plus the time of two rounds. */
const MIN_SLEEP_MS = 20;
/** A crash gives the players back the time since the last heartbeat, so they come closer as the next deadline does. */
const HEARTBEATS_BEFORE_DEADLINE = 60;
const HEARTBEAT_MS = { min: 1000, max: 3_600_000 };
/** A heartbeat that is later than this was held up by an outage. */
const LATE_MS = 2000;
/** So soon after a heartbeat there has been no outage, and a round need not wait for the disk to say so. */
const FRESH_MS = 250;

/** Wakes the games that fall due, from an index in the store: until then they take neither memory nor time. */
export class Alarms {
  /** Games whose referee failed, and how long each is left alone. */
  private failing = new Map<string, { readonly until: number; readonly waitMs: number }>();
  private cancel: Cancel | undefined;
  private sleptAt = 0;
  /** The time of day of the last heartbeat that a round stored. */
  private beatAt = -Infinity;
  private wakeAt = Infinity;
  /** The earliest that has been noticed since the store was last asked. */
  private noticed = Infinity;
  private expectedMs: number;
  private round: Promise<void> | undefined;
  private stopped = false;
  private readonly served: readonly string[];
  /** False in a cluster, where the others may have been up while this server was not. */
  private readonly isAlone: boolean;

  constructor(
    private readonly tables: TableResources,
    private readonly uptime: ServerUptime,
    private readonly referee: Referee,
    rulebook: Rulebook,
    { hasListeners }: Broadcasts,
    private readonly scheduler: Scheduler,
    private readonly reporter: Reporter,
  ) {
    this.served = rulebook.all.map(({ id }) => id);
    this.isAlone = !hasListeners;
    this.expectedMs = this.isAlone ? 0 : HEARTBEAT_MS.min + LATE_MS;
  }

  /** Must resolve before any deadline is set or shown. */
  async start(): Promise<void> {
    if (this.isAlone) await this.uptime.countLastMove();
    await this.uptime.heartbeat(this.expectedMs);
    this.sleep(0);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.cancel?.();
    await this.round;
    // So that the outage is counted from now.
    await this.uptime.heartbeat(this.expectedMs).catch(() => undefined);
  }

  /** A commit has made a game due then. */
  notice(dueAt: number): void {
    this.noticed = Math.min(this.noticed, dueAt);
    if (this.round || this.stopped) return;
    // After a long sleep the heartbeat is due at once, or an outage would seem to have begun with that sleep.
    const now = this.uptime.now();
    const wakeAt = Math.max(
      now,
      this.sleptAt + MIN_SLEEP_MS,
      Math.min(dueAt, this.sleptAt + this.heartbeatBefore(dueAt)),
    );
    if (wakeAt < this.wakeAt) this.wakeIn(wakeAt - now);
  }

  private heartbeatBefore(dueAt: number): number {
    return Math.min(
      Math.max(HEARTBEAT_MS.min, (dueAt - this.uptime.now()) / HEARTBEATS_BEFORE_DEADLINE),
      this.isAlone ? HEARTBEAT_MS.max : HEARTBEAT_MS.min,
    );
  }

  private sleepBefore(dueAt: number): number {
    return Math.max(MIN_SLEEP_MS, Math.min(dueAt - this.uptime.now(), this.heartbeatBefore(dueAt)));
  }

  private sleep(ms: number): void {
    this.sleptAt = this.uptime.now();
    this.wakeIn(ms);
  }

  private wakeIn(ms: number): void {
    this.cancel?.();
    this.wakeAt = this.uptime.now() + ms;
    this.expectedMs = (this.isAlone ? this.wakeAt - this.sleptAt : HEARTBEAT_MS.min) + LATE_MS;
    this.cancel = this.scheduler.timers.after(ms, () => {
      this.round = this.wake().then((nextAt) => {
        this.round = undefined;
        if (!this.stopped) this.sleep(this.sleepBefore(Math.min(nextAt, this.noticed)));
      });
    });
  }

  /** Returns when the next game is due. */
  private async wake(): Promise<number> {
    try {
      const now = await this.confirmUptime();
      this.noticed = Infinity;
      await this.withHeartbeats(this.wakeGames(now));
      const retries = [...this.failing.values()].map(({ until }) => until);
      const nextAt = (await this.tables.nextDueAt(now)) ?? Infinity;
      // A slow disk makes the next heartbeat late. A long sleep must not come between, or it would count as an outage.
      if (this.scheduler.timers.now() - this.beatAt > LATE_MS / 2)
        retries.push(this.uptime.now() + HEARTBEAT_MS.min);
      return retries.reduce((a, b) => Math.min(a, b), nextAt);
    } catch (error) {
      this.reporter.fault('The games that are due could not be looked up', error);
      return this.uptime.now() + HEARTBEAT_MS.min;
    }
  }

  /** A round may wait long for one game, while the others are played. That is no outage. */
  private async withHeartbeats(work: Promise<void>): Promise<void> {
    const heartbeats = new PeriodicTask(this.scheduler.timers, async () => {
      // The next round reports a store that keeps failing.
      await this.confirmUptime().catch(() => undefined);
      return HEARTBEAT_MS.min;
    });
    heartbeats.startAfter(HEARTBEAT_MS.min);
    await work.finally(() => heartbeats.stop());
  }

  private async wakeGames(now: number): Promise<void> {
    const failed = this.failing;
    this.failing = new Map();
    for (let last: DueGame | undefined; !this.stopped;) {
      const games = await this.tables.due(this.served, now, last, GAMES_AT_ONCE);
      await Promise.all(games.map(({ id }) => this.wakeGame(id, now, failed)));
      if (!(last = games[GAMES_AT_ONCE - 1])) break;
    }
  }

  /** Returns the uptime, with any outage accounted for. */
  private async confirmUptime(): Promise<number> {
    const time = this.scheduler.timers.now();
    if (Math.abs(time - this.beatAt) < FRESH_MS) return this.uptime.now();
    const now = await this.uptime.heartbeat(this.expectedMs);
    this.beatAt = time;
    return now;
  }

  /** Any fault has been reported where it happened. */
  private async wakeGame(gameId: string, now: number, failed: Alarms['failing']): Promise<void> {
    const earlier = failed.get(gameId);
    if (earlier && earlier.until > now) return void this.failing.set(gameId, earlier);
    const job = ownJob(this.scheduler, 'referee');
    await this.referee.invoke({ gameId, caller: undefined, job, now }).catch(() => {
      const waitMs = Math.min(HEARTBEAT_MS.max, 1.5 * (earlier?.waitMs ?? HEARTBEAT_MS.min / 2));
      this.failing.set(gameId, { until: now + waitMs, waitMs });
    });
  }
}
