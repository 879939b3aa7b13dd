import type { Definition } from '../../domain/game/definition/definition.js';
import { GridcadeError, isTransient } from './errors.js';
import type { GameStatus, Seat } from './generated/types.gen.js';
import { InputThrottle } from './input-throttle.js';
import {
  type AnyFrame,
  type AnyGame,
  type FrameOf,
  type Kind,
  type Kinds,
  type MoveOf,
  type PlayTypes,
  type TypesOf,
} from './kind-types.js';
import { MoveSender } from './move-sender.js';
import { backoffMs, sleep } from './retry.js';
import { operationsOf } from './served-kinds.js';
import type { Session } from './session.js';
import type { SyncedPlay, SyncListener } from './synced/synced-play.js';
import type { Timers } from './timers.js';

/** A live game of Sokoban, Pac-Man or Xonix. */
export type LiveGame<K extends Kind = Kind> = Live<Kinds[K], NonNullable<MoveOf<K>['direction']>> & {
  readonly kind: K;
};
export type LiveGameEvents<K extends Kind> = Events<FrameOf<K>>;
/** A live game that is typed by its definition. Without one, it stands for any kind. */
export type LiveGameOf<D extends Definition = Definition> = Live<TypesOf<D>>;

/** A live game of each kind in `K`, which is built in or one of the definitions `D`. It narrows by its `kind`. */
export type KnownLiveGame<D extends Definition, K = Kind | D['kind']> =
  (K extends Kind ? LiveGame<K> : never) | (D extends { kind: K } ? LiveGameOf<D> : never);

export type ConnectionState = 'connecting' | 'live' | 'reconnecting' | 'closed';

export interface WatchOptions {
  /** Frames a second while the game runs in real time; 20 by default. */
  readonly rate?: number;
  /**
   * The game's definition, which turns on synced play: only inputs are sent, every tick has a frame, and a move shows at
   * once. It is ignored if the game is secret, does not run in real time, or has another version of the rules.
   */
  readonly rules?: Definition;
  /** Replaces the system clock, for a test. */
  readonly timers?: Timers;
}

type DirectionIn<Move> = 'direction' extends keyof Move ? Move['direction'] & string : never;

interface Events<Frame extends { state: unknown }> {
  /** Fires after the frame has been applied. */
  frame: Frame;
  /** Fires in synced play, before a frame, if the tick on the screen was predicted wrongly. */
  correction: { before: Frame['state']; after: Frame['state'] };
  connection: ConnectionState;
  /** Fires when `hold` is refused, and when the stream fails for good, such as when the game is deleted. */
  error: GridcadeError;
}

/** What a live game takes over from each frame. */
export const COPIED_FIELDS = [
  'state',
  'status',
  'revision',
  'tick',
  'timer',
  'seats',
  'mySeat',
  'toMove',
  'legalInputs',
  'legalLabels',
  'description',
] as const;

/** The errors of `hold` that are the caller's mistake. Any other is transient, or shows in the game's status. */
const HOLD_MISTAKES: readonly string[] = ['INVALID_INPUT', 'WRONG_CLOCK', 'FORBIDDEN'];

/** Returns the board after a frame. Rows that did not change are the same strings. */
export function applyFrame(
  board: readonly string[],
  frame: Pick<AnyFrame, 'board' | 'changes'>,
): readonly string[] {
  if (frame.changes.length === 0) return frame.board ?? board;
  const rows = [...(frame.board ?? board)];
  for (const { x, y, cell } of frame.changes) {
    const row = rows[y] ?? '';
    rows[y] = row.slice(0, x) + cell + row.slice(x + 1);
  }
  return rows;
}

export function checkKind(game: AnyGame, kind: string): void {
  if (game.kind !== kind)
    throw new GridcadeError('INVALID_INPUT', `This is a game of ${game.kind}, not of ${kind}.`);
}

function expandShorthand(move: unknown): object {
  return typeof move === 'string' ? { direction: move } : (move as object);
}

/** A game that keeps itself up to date, through lost connections and restarts of the server. */
export class Live<Types extends PlayTypes = PlayTypes, Direction = DirectionIn<Types['move']>> {
  readonly id: string;
  readonly kind: Types['game']['kind'];
  board: readonly string[];
  state!: Types['frame']['state'];
  status!: GameStatus;
  revision!: number;
  /** Null in a turn game. */
  tick!: number | null;
  seats!: readonly Seat[];
  /** Null for a spectator. */
  mySeat!: number | null;
  /** The seats that a turn game is waiting for. */
  toMove!: readonly number[];
  /** The inputs that are open to `mySeat`, if the kind lists them. */
  legalInputs!: Types['frame']['legalInputs'];
  /** Each of them in words, if the kind has labels. */
  legalLabels!: readonly string[];
  /** The view in words, if the kind describes it. */
  description!: string | null;
  /** The timer that runs in a turn game. */
  timer!: AnyGame['timer'];
  /** `closed` after `close()`, an `error`, or the last frame of a tick game. */
  connection: ConnectionState = 'connecting';
  /** What the last `error` event reported. */
  error: GridcadeError | null = null;
  /** The last state that the server confirmed. In synced play, the fields above are ahead of it. */
  confirmed: Pick<this, 'tick' | 'state' | 'board' | 'status'>;
  /** How often synced play has diverged from the server and taken a new snapshot. */
  resyncs = 0;

  private readonly events = new EventTarget();
  private readonly closing = new AbortController();
  private readonly sender: MoveSender;
  private readonly heldInput: InputThrottle;
  private readonly timers: Timers | undefined;
  /** Known before the first frame. A turn game has none. */
  private ticksPerSecond: number | null = null;
  private synced: SyncedPlay | undefined;
  /** In synced play, moves wait for the first snapshot, since they need a tick number. */
  private waitingMoves: (() => void)[] | undefined;

  constructor(
    game: AnyGame,
    private readonly session: Session,
    { rate, rules, timers }: WatchOptions = {},
  ) {
    if (rules) checkKind(game, rules.kind);
    this.id = game.id;
    this.kind = game.kind;
    this.board = game.board;
    this.copyFields(game);
    this.confirmed = this.currentState();
    this.timers = timers;
    this.sender = new MoveSender(game, session, this.closing.signal);
    this.heldInput = new InputThrottle({
      isReady: () => this.connection === 'live' && !this.closing.signal.aborted,
      send: (input) => void this.sendHeld(input),
      waitOneTick: () => sleep(Math.ceil(1000 / (this.ticksPerSecond ?? 1)), this.closing.signal, timers),
    });
    const canSync = rules && !rules.secret && game.clock === 'realtime';
    void this.follow(canSync ? rules : undefined, rate);
  }

  /** Whether this client runs the rules itself. Otherwise it follows the server's frames. */
  get isSynced(): boolean {
    return this.synced !== undefined;
  }

  /** Returns a function that removes the listener. */
  on<Name extends keyof Events<Types['frame']>>(
    name: Name,
    listener: (value: Events<Types['frame']>[Name]) => void,
  ): () => void {
    const relay = (event: Event): void =>
      listener((event as Event & { detail: Events<Types['frame']>[Name] }).detail);
    this.events.addEventListener(name, relay);
    return () => this.events.removeEventListener(name, relay);
  }

  /** Takes any move of this kind of game; `'left'` is short for `{ direction: 'left' }`. Resolves once it is saved. */
  move(move: Types['move'] | Direction): Promise<Types['report']> {
    const { waitingMoves } = this;
    if (waitingMoves) return new Promise((resolve) => waitingMoves.push(() => resolve(this.move(move))));
    const input = expandShorthand(move);
    return (this.synced?.move(input) ?? this.sender.move(input)) as Promise<Types['report']>;
  }

  /** Sets a continuous input of a tick game, such as a mouse position. Only the newest is sent, at most once a tick. */
  hold(input: Types['move'] | Direction): void {
    this.heldInput.set(expandShorthand(input));
  }

  /** Stops watching, and aborts the pending moves. A real-time game then pauses by itself. */
  close(): void {
    this.closing.abort();
  }

  private async sendHeld(input: object): Promise<void> {
    try {
      await (this.synced?.move(input, true) ?? this.sender.hold(input));
    } catch (error) {
      if (error instanceof GridcadeError && HOLD_MISTAKES.includes(error.code)) this.report(error);
    }
  }

  private async follow(rules: Definition | undefined, rate: number | undefined): Promise<void> {
    try {
      const hasEnded = rules && (await this.trySyncedPlay(rules));
      if (!hasEnded) await this.withReconnects(() => this.followFrames(rate));
    } catch (error) {
      this.report(error as GridcadeError);
    }
    this.setConnection('closed');
  }

  /** Returns true when the game is over or closed, and false if the client has to follow frames instead. */
  private async trySyncedPlay(rules: Definition): Promise<boolean> {
    this.waitingMoves = [];
    this.ticksPerSecond = rules.ticksPerSecond ?? null;
    const stream = async (): Promise<boolean> => (this.synced ??= await this.loadSyncedPlay(rules)).follow();
    // The server refuses to stream the inputs of a sealed game. Any other error recurs with frames, and is reported then.
    const hasEnded = (await this.withReconnects(stream).catch(() => false)) ?? true;
    if (!hasEnded) this.synced = undefined;
    this.releaseMoves();
    return hasEnded;
  }

  private async loadSyncedPlay(rules: Definition): Promise<SyncedPlay> {
    const { createSyncedPlay } = await import('./synced/index.js');
    const listener: SyncListener = {
      frame: (frame) => this.apply(frame as unknown as AnyFrame),
      confirmed: (state) => (this.confirmed = state as unknown as this['confirmed']),
      correction: (before, after) =>
        this.emit('correction', { before, after } as Events<AnyFrame>['correction']),
      resync: () => this.resyncs++,
      timeout: () => this.setConnection('reconnecting'),
    };
    return createSyncedPlay(this.id, rules, this.session, listener, this.closing.signal, this.timers);
  }

  private async followFrames(rate: number | undefined): Promise<void> {
    const { socket, kinds } = this.session;
    this.ticksPerSecond = (await kinds.get(this.kind)).ticksPerSecond;
    const call = { call: operationsOf(this.kind).ticks, args: { id: this.id, rate } };
    await socket.subscribe(call, (frame) => this.apply(frame as AnyFrame), this.closing.signal);
  }

  /** Opens the stream again after every transient error. Returns undefined if the game is closed in between. */
  private async withReconnects<T>(stream: () => Promise<T>): Promise<T | undefined> {
    const { signal } = this.closing;
    for (let retry = 0; !signal.aborted; retry++) {
      try {
        return await stream();
      } catch (error) {
        if (this.closing.signal.aborted) break;
        if (!isTransient(error)) throw error;
        if (this.connection === 'live') retry = 0;
        if (retry >= this.session.retries) this.releaseMoves();
        this.session.kinds.invalidate();
        this.setConnection('reconnecting');
        await sleep(backoffMs(retry, error.retryAfter), signal, this.timers);
      }
    }
    return undefined;
  }

  private releaseMoves(): void {
    const { waitingMoves = [] } = this;
    this.waitingMoves = undefined;
    for (const release of waitingMoves) release();
  }

  private apply(frame: AnyFrame): void {
    this.board = applyFrame(this.board, frame);
    this.copyFields(frame);
    if (!this.synced) this.confirmed = this.currentState();
    this.releaseMoves();
    this.setConnection('live');
    this.emit('frame', frame);
  }

  private currentState(): this['confirmed'] {
    const { tick, state, board, status } = this;
    return { tick, state, board, status };
  }

  private copyFields(source: AnyGame | AnyFrame): void {
    for (const field of COPIED_FIELDS) Reflect.set(this, field, source[field]);
  }

  private setConnection(connection: ConnectionState): void {
    if (connection === this.connection) return;
    this.connection = connection;
    this.emit('connection', connection);
    void this.heldInput.flush();
  }

  private report(error: GridcadeError): void {
    this.error = error;
    this.emit('error', error);
  }

  /** Uses an EventTarget, so that a listener that throws is reported and does not break the stream. */
  private emit<Name extends keyof Events<AnyFrame>>(name: Name, detail: Events<AnyFrame>[Name]): void {
    this.events.dispatchEvent(Object.assign(new Event(name), { detail }));
  }
}
