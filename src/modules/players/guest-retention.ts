import { Inject, Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { DAY_MS } from '../../domain/common/time.js';
import { isGuest, publicPlayer } from '../../domain/common/player.js';
import { AccountResources } from '../../domain/features/accounts/account-resources.js';
import { NO_OTHER_KEYS, PlayerResources } from '../../domain/features/player-resources.js';
import { ownJob } from '../../runtime/jobs/jobs.js';
import { Scheduler } from '../../runtime/jobs/scheduler.js';
import { PeriodicTask } from '../../runtime/periodic-task.js';
import { Reporter } from '../../runtime/reporter.js';
import { Timers } from '../../runtime/timers.js';
import { SETTINGS, type Settings } from '../settings/settings.js';
import { GUESTS_PER_WRITE, LAST_SEEN_LAG_MS, LastSeen } from './last-seen.js';
import { Players } from './players.service.js';
import { StreamGuard } from './stream-guard.js';

const ROUND_MS = 10 * 60_000;
/** The pause between the rounds of a backlog, which leaves the database to players. */
const REST_MS = 250;
const REMOVALS_PER_ROUND = 10;
/** No token has this hash, and it still marks a guest. */
const REVOKED = { ...NO_OTHER_KEYS, tokenHash: 'revoked' };

/** Removes guests who have not been seen for GUEST_RETENTION_DAYS. The times are stored even without that setting. */
@Injectable()
export class GuestRetention implements OnModuleInit, OnModuleDestroy {
  private readonly task: PeriodicTask;

  constructor(
    private readonly accounts: AccountResources,
    private readonly resources: PlayerResources,
    private readonly players: Players,
    private readonly lastSeen: LastSeen,
    private readonly streams: StreamGuard,
    private readonly scheduler: Scheduler,
    private readonly timers: Timers,
    private readonly reporter: Reporter,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    this.task = new PeriodicTask(timers, () => this.restAfter(this.sweep()));
  }

  /** Start-up waits for the first batch, so that every guest of a small database has a last-seen time at once. */
  async onModuleInit(): Promise<void> {
    this.task.startAfter(await this.restAfter(this.dateUndated().then(() => true)));
  }

  async onModuleDestroy(): Promise<void> {
    await this.task.stop();
    await this.lastSeen.settled();
  }

  /** Returns how long to rest. `work` resolves to whether there is more to do. */
  private async restAfter(work: Promise<boolean>): Promise<number> {
    const hasMore = await work.catch((error: unknown) => {
      if (!this.task.isStopped) this.reporter.fault('Unseen guests were not checked', error);
      return false;
    });
    return hasMore ? REST_MS : ROUND_MS;
  }

  private async sweep(): Promise<boolean> {
    for (const id of this.streams.playerIds()) if (isGuest(id)) this.lastSeen.note(id);
    await this.lastSeen.settled();
    return (await this.dateUndated()) || this.removeUnseen();
  }

  /** Guests of an earlier release count as seen now. A migration that wrote to them all would hold up the start. */
  private async dateUndated(): Promise<boolean> {
    const ids = await this.accounts.unseenGuests(null, GUESTS_PER_WRITE);
    if (ids.length > 0) await this.accounts.noteSeen(ids, this.timers.now());
    return ids.length === GUESTS_PER_WRITE;
  }

  private async removeUnseen(): Promise<boolean> {
    const days = this.settings.guestRetentionDays;
    if (days === 0) return false;
    // The stored time lags, and no guest may be removed early.
    const before = this.timers.now() - days * DAY_MS - LAST_SEEN_LAG_MS - ROUND_MS;
    const ids = await this.accounts.unseenGuests(before, REMOVALS_PER_ROUND);
    for (const id of ids) if (!this.task.isStopped) await this.remove(id, before);
    return ids.length === REMOVALS_PER_ROUND;
  }

  /**
   * Revokes the tokens first, and only if the guest is still unseen, so that nobody comes back to half of their games.
   * A revoked guest is never seen again, so any node can finish a removal that was cut short.
   */
  private async remove(id: string, before: number): Promise<void> {
    if (await this.resources.changeKeys(id, ({ seenAt }) => (seenAt ?? Infinity) < before && REVOKED, null))
      await this.players.delete(
        publicPlayer({ id, name: '' }),
        undefined,
        ownJob(this.scheduler, 'retention'),
      );
  }
}
