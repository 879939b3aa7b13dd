import { url as debuggerUrl } from 'node:inspector';
import { setImmediate } from 'node:timers/promises';
import { createContext, Script } from 'node:vm';
import { LRUCache } from 'lru-cache';
import { type RulesCaller, RulesTimeout, type Watchdog } from '../domain/game/engine/watchdog.js';
import type { Reporter } from '../runtime/reporter.js';

const RULES_TIMEOUT_MS = 5000;
/** All games wait while one hangs, so a game that hung is not run again for a while. */
const QUARANTINE = { ttl: 10 * 60_000, max: 1000 };
const CALL = new Script('call()');

interface SharedCall {
  run(): void;
  reject(error: unknown): void;
}

/** A script's timeout is the one way that Node has to stop a loop on its own thread. It costs about 0.1 ms a call. */
export class VmWatchdog implements Watchdog {
  private readonly context = createContext({ call: undefined });
  private readonly stopped = new LRUCache<string, true>(QUARANTINE);
  private readonly shared: SharedCall[] = [];
  private endOfTurn: Promise<unknown> | undefined;
  private isWatching = false;
  private suspect: RulesCaller | undefined;

  constructor(
    private readonly reporter: Pick<Reporter, 'fault'>,
    private readonly timeoutMs = RULES_TIMEOUT_MS,
  ) {}

  run<T>(call: () => T, suspect = this.suspect): T {
    const outer = this.suspect;
    this.suspect = suspect;
    try {
      // A breakpoint would count as a hang.
      return this.isWatching || debuggerUrl() ? call() : this.watch(call);
    } finally {
      // A timeout skips this in the inner calls, which leaves the innermost suspect for `watch` to find.
      this.suspect = outer;
    }
  }

  runShared<T>(call: () => T, suspect?: RulesCaller): Promise<T> {
    return new Promise((resolve, reject) => {
      const run = (): void => resolve(this.run(call, suspect));
      if (this.shared.push({ run, reject }) === 1) queueMicrotask(() => this.runWaiting());
    });
  }

  async runSoon<T>(call: () => T): Promise<T> {
    await (this.endOfTurn ??= setImmediate().then(() => (this.endOfTurn = undefined)));
    return this.runShared(call);
  }

  hasStopped(gameId: string): boolean {
    return this.stopped.has(gameId);
  }

  /** A call that throws or hangs fails alone, and the rest go on under a new watch. */
  private runWaiting(): void {
    const calls = this.shared.splice(0);
    for (let next = 0; next < calls.length;) {
      try {
        this.run(() => {
          while (next < calls.length) calls[next++]?.run();
        });
      } catch (error) {
        calls[next - 1]?.reject(error);
      }
    }
  }

  private watch<T>(call: () => T): T {
    this.isWatching = true;
    this.context.call = call;
    try {
      return CALL.runInContext(this.context, { timeout: this.timeoutMs, displayErrors: false }) as T;
    } catch (error) {
      if ((error as NodeJS.ErrnoException | null)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      const { kind = 'a game', gameId } = this.suspect ?? {};
      if (gameId) this.stopped.set(gameId, true);
      this.reporter.fault(`The rules of ${kind} did not return, and were stopped`, error, { gameId });
      throw new RulesTimeout();
    } finally {
      this.isWatching = false;
      this.context.call = undefined;
    }
  }
}
