import type { Logger } from 'pino';
import type { Watchdog } from '../domain/game/engine/watchdog.js';
import { LogReporter } from '../infra/log.js';
import { Metrics } from '../infra/metrics.js';
import { openDatabase, openStorage } from '../infra/open-storage.js';
import { Storage } from '../infra/storage.js';
import { SystemTimers } from '../infra/system-timers.js';
import type { Dependencies } from '../modules/core/dependencies.js';
import type { Drawings } from '../modules/kinds/drawings.js';
import type { Settings } from '../modules/settings/settings.js';
import { Scheduler } from '../runtime/jobs/scheduler.js';
import type { Reporter } from '../runtime/reporter.js';
import { Heartbeats } from '../runtime/streams/heartbeats.js';
import { BUILT_IN_STORAGE } from './plugins.js';
import { BotThreads } from './threads/bot-threads.js';

export type Replacements = Partial<
  Omit<Dependencies, 'settings' | 'log' | 'scheduler' | 'thinker' | 'membership' | 'stopReporting'> & {
    readonly watchdog: Watchdog;
    readonly drawings: Drawings;
  }
>;

export async function openDependencies(
  settings: Settings,
  log: Logger,
  replaced: Replacements,
): Promise<Dependencies> {
  const {
    timers = new SystemTimers(),
    // Sockets send their heartbeats in real time, whatever clock the games run on.
    heartbeats = new Heartbeats(new SystemTimers()),
    metrics = new Metrics(),
    reporter: faults = new LogReporter(log, metrics),
  } = replaced;
  let isReporting = true;
  const reporter: Reporter = { fault: (...fault) => (isReporting ? faults.fault(...fault) : undefined) };
  const scheduler = new Scheduler(timers, replaced.watchdog);
  const common = {
    settings,
    log,
    timers,
    scheduler,
    heartbeats,
    metrics,
    reporter,
    thinker: new BotThreads(timers, reporter),
    stopReporting: (): void => void (isReporting = false),
  };
  const { databaseUrl, natsUrl } = settings;
  if (!natsUrl)
    return { ...common, storage: replaced.storage ?? (await openStorage(databaseUrl, BUILT_IN_STORAGE)) };

  const database = await openDatabase(databaseUrl, BUILT_IN_STORAGE, 'node');
  try {
    const { openMembership } = await import('../infra/cluster/membership.js');
    const membership = await openMembership(database, natsUrl, scheduler, reporter);
    metrics.gauge(
      'nats_messages_sent',
      'Messages that this node has sent to others.',
      () => membership.bus.sent,
    );
    return {
      ...common,
      membership,
      storage: new Storage(database, BUILT_IN_STORAGE, () => membership.lease.node),
    };
  } catch (error) {
    await database.close();
    throw error;
  }
}
