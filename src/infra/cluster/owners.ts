import { LRUCache } from 'lru-cache';
import { noSuchGame } from '../../domain/features/playing/access.js';
import { notServed } from '../../domain/features/playing/game-loader.js';
import type { Rulebook } from '../../domain/game/engine/rulebook.js';
import type { LiveGames } from '../../runtime/games/live-games.js';
import { NotHandled } from './bus.js';
import { LEASE_MS, type NodeLease } from './node-lease.js';
import type { Registry } from './registry.js';

const MAX_CACHED = 200_000;
/** So that requests stop going to a node that is frozen rather than dead. */
const REMOTE_OWNER_TTL_MS = 2000;
const ORPHANS_AT_ONCE = 100;

/** Finds the node that runs a game, and takes over one that has none. A game stays with its node while that lives. */
export class Owners {
  // With `max` rather than `maxSize`, a cache would allocate all its slots at once.
  private readonly mine = new LRUCache<string, string>({ maxSize: MAX_CACHED, sizeCalculation: () => 1 });
  private readonly others = new LRUCache<string, string>({ maxSize: MAX_CACHED, sizeCalculation: () => 1 });
  private readonly lookups = new Map<string, Promise<string>>();

  constructor(
    private readonly registry: Registry,
    private readonly lease: NodeLease,
    private readonly games: LiveGames,
    private readonly rulebook: Rulebook,
  ) {}

  /** Throws NOT_FOUND, or NotHandled while the game is between nodes. */
  of(gameId: string): Promise<string> {
    const known = this.mine.get(gameId) === this.lease.node ? this.lease.node : this.others.get(gameId);
    if (known) return Promise.resolve(known);
    const lookup = this.lookups.get(gameId) ?? this.lookUp(gameId).finally(() => this.lookups.delete(gameId));
    this.lookups.set(gameId, lookup);
    return lookup;
  }

  /** Another node may have replied for a kind that this one has no schema for. */
  async checkKindIsServed({ id, kind }: { id: string; kind: string }): Promise<void> {
    if (this.rulebook.kinds.includes(kind)) return;
    const found = await this.registry.find(id);
    throw found ? notServed(found) : noSuchGame();
  }

  forget(gameId: string): void {
    this.others.delete(gameId);
  }

  /** Takes over running games that nobody has asked for. Returns whether there may be more. */
  async adoptOrphans(): Promise<boolean> {
    const orphans = await this.registry.orphans(this.rulebook, ORPHANS_AT_ONCE);
    for (const gameId of orphans) this.forget(gameId);
    const outcomes = await Promise.allSettled(orphans.map((gameId) => this.of(gameId)));
    return orphans.length === ORPHANS_AT_ONCE && outcomes.some(({ status }) => status === 'fulfilled');
  }

  private async lookUp(gameId: string): Promise<string> {
    const { node } = this.lease;
    const found = await this.registry.find(gameId);
    if (!found) throw noSuchGame();
    const isServed = this.rulebook.find(found.kind, found.rulesVersion) !== undefined;
    if (found.owner !== null && found.leaseMs > 0) {
      // Once the lease is over, a request would wait for a frozen node while the game went on elsewhere.
      const ttl = Math.min(REMOTE_OWNER_TTL_MS, Math.ceil(found.leaseMs));
      if (found.owner === node) this.mine.set(gameId, node);
      else this.others.set(gameId, found.owner, { ttl });
      return found.owner;
    }
    // This node refuses the request itself, and leaves the game to a node that has its rules.
    if (!isServed) return node;
    const mayClaim = this.lease.holds() && this.games.isOpen;
    if (!mayClaim || !(await this.registry.claim(gameId, found.owner, node)) || node !== this.lease.node)
      throw new NotHandled();
    this.mine.set(gameId, node);
    // Whether it is running is known for sure only once it is ours, and loaded.
    this.games.adopt(gameId, found.handedOver ? 0 : LEASE_MS);
    return node;
  }
}
