import {
  type AnyGame,
  type Blocked,
  type Gridcade,
  GridcadeError,
  type KindClient,
  type LiveGameOf,
} from '../../sdk/client/index.js';
import { explain } from './errors.js';
import { isMyTurn, isOver, type KindInfo, type Report, ticksPerMove } from './model.js';
import { type Move, step } from './steps.js';
import { eventsFromFrames, eventsFromList, type UnreadEvents } from './unread-events.js';

const FRAMES_PER_SECOND = 10;
/** How long the stream may take to open, or to catch up with a response. */
const STREAM_SECONDS = 5;

/** How long a call may wait for the agent's turn, and what cancels it. */
export interface Wait {
  readonly seconds: number;
  readonly signal: AbortSignal;
}

/** A move that has been made: the game after it, what it now waits for, and anything to say about it. */
interface Made {
  readonly game: AnyGame;
  readonly isAnswered: () => boolean;
  readonly notes: readonly string[];
}

/** One of the agent's games. Its stream stays open between calls, which keeps the agent present. */
export class Table {
  private readonly client: KindClient;
  private readonly live: LiveGameOf;
  private readonly unreadEvents: UnreadEvents;
  /** The revision at which the agent was last told that it is its turn. */
  private toldTurnAt: number | undefined;

  constructor(
    private readonly gridcade: Gridcade,
    private readonly kind: KindInfo,
    /** As the agent last saw it. */
    private shown: AnyGame,
  ) {
    this.client = gridcade.kind(kind.kind);
    this.live = this.client.watch(shown, { rate: FRAMES_PER_SECOND });
    this.unreadEvents =
      kind.pace === 'turn' && kind.seats.max > 1
        ? eventsFromList(this.client, shown.id)
        : eventsFromFrames(this.live);
  }

  get hasFailed(): boolean {
    return this.live.error !== null;
  }

  /** Waits for the agent's turn. If it has seen that turn and a timer runs, as in a debate, it waits for news. */
  async look(wait: Wait): Promise<Report> {
    const { live, toldTurnAt } = this;
    const isStale = (): boolean => live.timer !== null && live.revision === toldTurnAt;
    await this.waitForPlay(() => isMyTurn(live) && !isStale(), wait);
    return this.report([], wait.signal);
  }

  async move(move: Move, wait: Wait): Promise<Report> {
    const { signal } = wait;
    // The move's events come in a frame, so the stream must be open first.
    await this.catchUp(this.shown, signal);
    const { game, isAnswered, notes } = await this.send(move, signal).catch((cause: unknown) => {
      if (!(cause instanceof GridcadeError && cause.code === 'NETWORK')) throw cause;
      throw this.failure('Call look to see whether your move was made.', cause);
    });
    try {
      await this.catchUp(game, signal);
      await this.waitForPlay(isAnswered, wait);
      return await this.report(notes, signal);
    } catch (cause) {
      throw this.failure('Your move was made, but the game cannot be read now. Call look.', cause);
    }
  }

  close(): void {
    this.live.close();
  }

  private async send(move: Move, signal: AbortSignal): Promise<Made> {
    const { client, kind, live, shown } = this;
    const { input, ticks = ticksPerMove(kind) } = move;
    if (shown.clock === 'stepped') {
      const game = await step(client, kind, shown, move, signal);
      const notes = [`Ticks played: ${(game.tick ?? 0) - (shown.tick ?? 0)}.`];
      return { game, isAnswered: () => true, notes };
    }
    if (shown.clock === 'realtime') {
      const game = input ? (await client.move(shown.id, input, { signal })).game : shown;
      const lastTick = Math.max(game.tick ?? 0, live.tick ?? 0) + ticks;
      return { game, isAnswered: () => (live.tick ?? 0) >= lastTick, notes: [] };
    }
    if (move.ticks !== undefined) throw new Error('A turn game has no ticks. Leave ticks out.');
    if (!input) throw new Error('A move in a turn game needs an input.');
    const { game, ...result } = await client.move(shown.id, input, { signal });
    return { game, isAnswered: () => isMyTurn(live), notes: notesOnBlock(result) };
  }

  private failure(advice: string, cause: unknown): Error {
    return new Error(`${advice} ${explain(cause, this.gridcade.url)}`, { cause });
  }

  private async report(notes: readonly string[], signal: AbortSignal): Promise<Report> {
    const game = await this.client.get(this.shown.id, { signal });
    await this.catchUp(game, signal);
    const unread = await this.unreadEvents(signal);
    this.shown = game;
    if (isMyTurn(game)) this.toldTurnAt = game.revision;
    return { kind: this.kind, game, events: unread.events, notes: [...notes, ...unread.notes] };
  }

  /** Waits until the stream has sent all that led to this game. */
  private async catchUp({ revision }: AnyGame, signal: AbortSignal): Promise<void> {
    const { live } = this;
    const hasCaughtUp = (): boolean => live.connection !== 'connecting' && live.revision >= revision;
    await this.waitUntil(hasCaughtUp, { seconds: STREAM_SECONDS, signal });
    if (live.error) throw live.error;
  }

  /** A lost connection ends the wait, so that the agent hears of it. */
  private async waitForPlay(isAnswered: () => boolean, wait: Wait): Promise<void> {
    const { live } = this;
    const wasLost = live.connection === 'reconnecting';
    const isLost = (): boolean => !wasLost && live.connection === 'reconnecting';
    await this.waitUntil(() => isAnswered() || isOver(live) || isLost(), wait);
  }

  /** Also returns when the time is up or the stream has ended. It throws only if the call is cancelled. */
  private async waitUntil(isDone: () => boolean, { seconds, signal }: Wait): Promise<void> {
    const { live } = this;
    let wake = (): void => undefined;
    const woken = new Promise<void>((resolve) => (wake = resolve));
    const check = (): void => {
      if (signal.aborted || live.connection === 'closed' || isDone()) wake();
    };
    const timer = setTimeout(wake, seconds * 1000);
    const removers = [live.on('frame', check), live.on('connection', check)];
    signal.addEventListener('abort', check);
    check();
    await woken;
    clearTimeout(timer);
    for (const remove of removers) remove();
    signal.removeEventListener('abort', check);
    signal.throwIfAborted();
  }
}

/** A move of many steps may stop short, which the API does not count as an error. If no step was made, it is one here. */
function notesOnBlock(result: object): string[] {
  const { blocked } = result as { blocked?: Blocked | null };
  if (!blocked) return [];
  if (blocked.index === 0) throw new Error(`Nothing moved. The move is blocked: ${blocked.reason}.`);
  return [`The move stopped after step ${blocked.index}. The next step is blocked: ${blocked.reason}.`];
}
