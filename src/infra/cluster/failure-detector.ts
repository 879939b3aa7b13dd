import type { Cancel } from '../../runtime/timers.js';
import type { Membership } from './membership.js';
import { LEASE_MS, OVERDUE_MS, subjectOf } from './node-lease.js';

/** What is left of a lease when its renewal becomes overdue. */
const OVERDUE_LEFT_MS = LEASE_MS - OVERDUE_MS;
/** NATS itself replies for a subject that nobody listens to, however busy the nodes are. */
const PROBE_MS = 200;
export const PING = 'ping';

/**
 * Finds the nodes whose lease has ended without a handover. It ends a lease early when PostgreSQL and NATS agree that
 * the node is gone: its renewal is overdue, and nobody listens to its subject. A node that is only slow or frozen still
 * has its connection to NATS, and so keeps its whole lease.
 */
export class FailureDetector {
  private readonly watchers = new Set<{ readonly node: string; readonly onDeath: () => void }>();

  constructor(private readonly membership: Membership) {}

  watch(node: string, onDeath: () => void): Cancel {
    const watcher = { node, onDeath };
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  async check(): Promise<void> {
    const { registry, lease } = this.membership;
    const checks = (await registry.expiringWithin(OVERDUE_LEFT_MS)).map(async ({ node, hasExpired }) => {
      if (node !== lease.node && (hasExpired || (await this.evictIfGone(node)))) this.reportDeath(node);
    });
    await Promise.all(checks);
  }

  private async evictIfGone(node: string): Promise<boolean> {
    const { registry, bus } = this.membership;
    return (
      (await bus.hasNoSubscriber(subjectOf(node), PING, PROBE_MS)) && registry.evict(node, OVERDUE_LEFT_MS)
    );
  }

  private reportDeath(node: string): void {
    for (const watcher of this.watchers)
      if (watcher.node === node && this.watchers.delete(watcher)) watcher.onDeath();
  }
}
