import { DAY_MS } from '../../domain/common/time.js';
import type { DeliveryResources } from '../../domain/features/webhooks/delivery-resources.js';
import { PeriodicTask } from '../periodic-task.js';
import type { Reporter } from '../reporter.js';
import type { Timers } from '../timers.js';

const KEPT_MS = [
  ['delivered', 7 * DAY_MS],
  ['failed', 30 * DAY_MS],
] as const;
const EVERY_MS = 10_000;
/** Games commit in turn with each delete. */
const ROWS_PER_DELETE = 200;

/** Removes old deliveries, and counts the rest: here rather than for each reader of the metrics. */
export class Upkeep {
  pending = 0;
  failed = 0;
  private readonly task: PeriodicTask;

  constructor(
    private readonly deliveries: DeliveryResources,
    private readonly timers: Timers,
    reporter: Reporter,
  ) {
    this.task = new PeriodicTask(timers, async () => {
      await this.work().catch((error: unknown) =>
        reporter.fault('Deliveries could not be counted or removed', error),
      );
      return EVERY_MS;
    });
  }

  start(): void {
    this.task.start();
  }

  stop(): Promise<void> {
    return this.task.stop();
  }

  private async work(): Promise<void> {
    const { deliveries, timers } = this;
    for (const [status, keptMs] of KEPT_MS)
      for (let deleted = ROWS_PER_DELETE; deleted === ROWS_PER_DELETE && !this.task.isStopped;)
        deleted = await deliveries.deleteOlderThan(status, timers.now() - keptMs, ROWS_PER_DELETE);
    this.pending = await deliveries.count('pending');
    this.failed = await deliveries.count('failed');
  }
}
