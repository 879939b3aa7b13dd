import { type Api, GridcadeError, type SokobanGame } from 'gridcade/client';
import { keyHere } from '../../shared/home.js';
import { messageOf } from '../shell/error-words.js';
import { local } from '../storage.js';

/** A key continues with the game's id and a random id of the tab, so that two tabs do not overwrite each other. */
const KEY_PREFIX = `${keyHere('gridcade.sokoban.unsaved')}:`;
const TRANSIENT_CODES = ['NETWORK', 'UNAVAILABLE', 'RATE_LIMITED'];
/** The wait after the client's own retries have run out. */
const RETRY_MS = 1000;

/** A change to a game's history. */
export interface Write {
  readonly type: 'steps' | 'redo' | 'undo' | 'restart';
  /** The steps that it makes or takes back, with capitals for pushes. */
  readonly lurd: string;
}

/** A game as the server last reported it. */
export interface Saved {
  readonly revision: number;
  readonly lurd: string;
  readonly isSolved: boolean;
  readonly canRedo: boolean;
}

/** Why writes are held back until the player decides. */
export type Obstacle = { readonly type: 'conflict' } | { readonly type: 'refusal'; readonly message: string };

/**
 * The moves of a game that the server has not yet confirmed. They are stored in the browser, and sent in order for as long
 * as the page is open. Each names the revision that it follows, so none acts twice, or on a game that has gone another way.
 */
export class Outbox {
  /** This page's outboxes that have writes, by their key in storage. */
  private static readonly waiting = new Map<string, Outbox>();

  obstacle: Obstacle | undefined;
  /** False if the browser's storage is full or forbidden. */
  isStored = true;
  onChange: (() => void) | undefined;
  private announcedRevision = 0;
  private sending: Promise<void> | undefined;

  constructor(
    private readonly api: Api,
    readonly gameId: string,
    public saved: Saved,
    private writes: Write[] = [],
    private readonly key = `${KEY_PREFIX}${gameId}:${Math.random().toString(36).slice(2)}`,
  ) {}

  /** Returns every outbox that has writes. Those that an earlier visit left start sending. */
  static resume(api: Api): Outbox[] {
    for (const key of local.keys()) {
      if (!key.startsWith(KEY_PREFIX) || Outbox.waiting.has(key)) continue;
      const stored = localStorage.getItem(key);
      if (stored === null) continue;
      const { gameId, saved, writes } = JSON.parse(stored) as {
        gameId: string;
        saved: Saved;
        writes: Write[];
      };
      new Outbox(api, gameId, saved, writes, key).changed();
    }
    return [...Outbox.waiting.values()];
  }

  get isEmpty(): boolean {
    return this.writes.length === 0;
  }

  /** The history once every write has been applied. */
  get lurd(): string {
    return this.writes.reduce(after, this.saved.lurd);
  }

  /** The number of steps that the writes make or undo. */
  get stepCount(): number {
    return this.writes.reduce((sum, { lurd }) => sum + lurd.length, 0);
  }

  /** Merges queued writes of the same type. The first is never extended, since it may have reached the server. */
  add(write: Write): void {
    const last = this.writes.length > 1 && this.writes.at(-1)?.type === write.type && this.writes.pop();
    const parts = [last ? last.lurd : '', write.lurd];
    this.writes.push({ ...write, lurd: (isBackward(write) ? parts.reverse() : parts).join('') });
    this.changed();
  }

  /** Records a frame's revision. One that is newer than every response means that another client has written. */
  notice(revision: number): void {
    this.announcedRevision = Math.max(this.announcedRevision, revision);
    this.send();
  }

  /** Discards the writes, and takes the game as the server has it. */
  async drop(): Promise<void> {
    this.saved = await this.read();
    [this.writes, this.obstacle] = [[], undefined];
    this.changed();
  }

  /** Resolves once the server has caught up, or an obstacle is met. */
  async settled(): Promise<void> {
    while (this.sending) await this.sending;
  }

  private get hasWork(): boolean {
    return !this.obstacle && (!this.isEmpty || this.announcedRevision > this.saved.revision);
  }

  private changed(): void {
    this.store();
    this.send();
    this.onChange?.();
  }

  private store(): void {
    const { gameId, saved, writes, key } = this;
    if (this.isEmpty) Outbox.waiting.delete(key);
    else Outbox.waiting.set(key, this);
    try {
      if (this.isEmpty) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify({ gameId, saved, writes }));
      this.isStored = true;
    } catch {
      this.isStored = false;
    }
  }

  private send(): void {
    if (this.sending || !this.hasWork) return;
    const [write] = this.writes;
    this.sending = (write ? this.deliver(write) : this.catchUp())
      .catch((error: unknown) => this.handleError(error))
      .then(() => {
        this.sending = undefined;
        this.changed();
      });
  }

  private async deliver(write: Write): Promise<void> {
    const { revision, lurd } = this.saved;
    try {
      const { game } = await this.request(write, revision);
      // A retry returns the game as it is now, which may be further on.
      this.announcedRevision = Math.max(this.announcedRevision, game.revision);
      this.saved = { ...savedOf(game, after(lurd, write)), revision: revision + 1 };
      this.writes.shift();
    } catch (error) {
      if (!hasCode(error, 'REVISION_CONFLICT')) throw error;
      this.reconcile(await this.read());
    }
  }

  private request({ type, lurd }: Write, expectedRevision: number): Promise<{ game: SokobanGame }> {
    const { api, gameId: id } = this;
    if (type === 'steps') return api.moveSokoban({ id, input: { lurd, expectedRevision } });
    if (type === 'restart') return api.restartSokoban({ id, input: { expectedRevision } });
    return api[`${type}Sokoban`]({ id, input: { count: lurd.length, expectedRevision } });
  }

  /** Handles writes whose responses never came here. They may be some of ours, or another client's. */
  private reconcile(found: Saved): void {
    let { lurd } = this.saved;
    const histories = [lurd, ...this.writes.map((write) => (lurd = after(lurd, write)))];
    const arrived = histories.indexOf(found.lurd);
    if (arrived < 0) {
      this.obstacle = { type: 'conflict' };
      return;
    }
    this.saved = found;
    // The server may have other steps to redo by now.
    this.writes = this.writes
      .slice(arrived)
      .map((it) => (it.type === 'redo' ? { ...it, type: 'steps' } : it));
  }

  private async catchUp(): Promise<void> {
    const found = await this.read();
    // A write that was added meanwhile follows the older history, and will be reconciled.
    if (this.isEmpty) this.saved = found;
  }

  private async read(): Promise<Saved> {
    const { game, lurd } = await readGame(this.api, { id: this.gameId, revision: this.announcedRevision });
    return savedOf(game, lurd);
  }

  private async handleError(error: unknown): Promise<void> {
    if (hasCode(error, ...TRANSIENT_CODES)) return new Promise((retry) => setTimeout(retry, RETRY_MS));
    // A deleted game takes its moves with it.
    if (hasCode(error, 'NOT_FOUND')) this.writes = [];
    this.obstacle = { type: 'refusal', message: messageOf(error) };
  }
}

/** Reads a game and its history. They take a request each, so it reads again if the revision has changed. */
export async function readGame(
  api: Api,
  { id, revision }: Pick<SokobanGame, 'id' | 'revision'>,
): Promise<{ game: SokobanGame; lurd: string }> {
  const { lurd } = await api.sokobanGameLurd({ id });
  const game = await api.sokobanGame({ id });
  return game.revision === revision ? { game, lurd } : readGame(api, game);
}

export function savedOf({ revision, status, state }: SokobanGame, lurd: string): Saved {
  return { revision, lurd, isSolved: status === 'won', canRedo: state.canRedo };
}

function isBackward({ type }: Write): boolean {
  return type === 'undo' || type === 'restart';
}

function after(lurd: string, write: Write): string {
  return isBackward(write) ? lurd.slice(0, lurd.length - write.lurd.length) : lurd + write.lurd;
}

function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof GridcadeError && codes.includes(error.code);
}
