import type { Timers } from '../../runtime/timers.js';

/** The more players there are, the longer their messages are gathered, up to one tick. */
const PLAYERS_PER_MS = 10;
const MAX_GATHER_MS = 16;
/** A longer batch would delay a tick, and would let a flood run ahead of its rate limit. */
const MAX_BATCH = 64;

interface Sender {
  readonly isPlaying: boolean;
}

/**
 * Handles the messages of players in batches, which then share their queries and their commit. A message that is
 * handled alone also costs twice as much, because the code that it needs has left the processor's cache by then.
 */
export class Inbox {
  private readonly players = new Set<Sender>();
  private readonly batch: (() => void)[] = [];
  private readonly senders = new Set<Sender>();
  private cancel: (() => void) | undefined;

  constructor(private readonly timers: Timers) {}

  /** Whether there are so many players that their messages are gathered for as long as they may be. */
  get isBusy(): boolean {
    return this.gatherMs === MAX_GATHER_MS;
  }

  /** Each sender's messages keep their order. */
  add(sender: Sender, handle: () => void): void {
    const { isPlaying } = sender;
    if (isPlaying) this.players.add(sender);
    else this.players.delete(sender);
    const gatherMs = isPlaying ? this.gatherMs : 0;
    if (gatherMs === 0 && !this.senders.has(sender)) return handle();
    this.senders.add(sender);
    if (this.batch.push(handle) >= MAX_BATCH) this.flush();
    else this.cancel ??= this.timers.after(gatherMs, () => this.flush());
  }

  /** Handles what is left of a sender who has gone. */
  remove(sender: Sender): void {
    if (this.senders.has(sender)) this.flush();
    this.players.delete(sender);
  }

  private get gatherMs(): number {
    return Math.min(MAX_GATHER_MS, Math.floor(this.players.size / PLAYERS_PER_MS));
  }

  private flush(): void {
    this.cancel?.();
    this.cancel = undefined;
    this.senders.clear();
    for (const handle of this.batch.splice(0)) handle();
  }
}
