import { type GridcadeError, isPassing } from './errors.js';
import { KINDS, type Kinds } from './generated/operations.gen.js';
import type { GameStatus } from './generated/types.gen.js';
import { Moves } from './moves.js';
import { delayBefore, pause } from './retry.js';
import { inRestSpelling, selectionOf } from './shapes.js';
import type { Socket } from './socket.js';

export type Kind = keyof Kinds;
export type GameOf<K extends Kind> = Kinds[K]['game'];
export type FrameOf<K extends Kind> = Kinds[K]['frame'];
export type MoveOf<K extends Kind> = Kinds[K]['move'];

export type ConnectionState = 'connecting' | 'live' | 'reconnecting' | 'closed';

export interface LiveGameEvents<K extends Kind> {
  /** After the frame has been applied. */
  frame: FrameOf<K>;
  connection: ConnectionState;
  /** The stream has failed for good, as when the game was deleted or the token revoked. */
  error: GridcadeError;
}

/** The board after a frame. Rows that did not change are the same strings. */
export function applyFrame(
  board: readonly string[],
  frame: Pick<FrameOf<Kind>, 'board' | 'changes'>,
): readonly string[] {
  if (frame.changes.length === 0) return frame.board ?? board;
  const rows = [...(frame.board ?? board)];
  for (const { x, y, cell } of frame.changes) {
    const row = rows[y] ?? '';
    rows[y] = row.slice(0, x) + cell + row.slice(x + 1);
  }
  return rows;
}

/** A game that keeps itself up to date, through lost connections and restarts of the server. */
export class LiveGame<K extends Kind = Kind> {
  readonly id: string;
  readonly kind: K;
  board: readonly string[];
  state: FrameOf<K>['state'];
  status: GameStatus;
  revision: number;
  /** `closed` after `close()`, an `error`, or the last frame of a tick game. */
  connection: ConnectionState = 'connecting';

  private readonly events = new EventTarget();
  private readonly closing = new AbortController();
  private readonly moves: Moves;

  constructor(
    game: GameOf<K> & { kind: K },
    socket: Socket,
    options: { rate?: number | undefined; retries: number },
  ) {
    ({
      id: this.id,
      kind: this.kind,
      board: this.board,
      state: this.state,
      status: this.status,
      revision: this.revision,
    } = game);
    this.moves = new Moves(game, socket, options.retries, this.closing.signal);
    void this.follow(socket, options.rate);
  }

  /** Answers a function that removes the listener. */
  on<Name extends keyof LiveGameEvents<K>>(
    name: Name,
    listener: (value: LiveGameEvents<K>[Name]) => void,
  ): () => void {
    const relay = (event: Event): void =>
      listener((event as Event & { detail: LiveGameEvents<K>[Name] }).detail);
    this.events.addEventListener(name, relay);
    return () => this.events.removeEventListener(name, relay);
  }

  /** Takes a direction, or any move of this kind of game. Resolves once the move is saved. */
  move(move: MoveOf<K> | NonNullable<MoveOf<K>['direction']>): Promise<Kinds[K]['report']> {
    return this.moves.make(typeof move === 'string' ? { direction: move } : move) as Promise<
      Kinds[K]['report']
    >;
  }

  /** Stops watching, and gives up the moves under way. A real-time game then pauses by itself. */
  close(): void {
    this.closing.abort();
  }

  private async follow(socket: Socket, rate: number | undefined): Promise<void> {
    const { signal } = this.closing;
    const shape = KINDS[this.kind].frame;
    const query = `subscription ($id: ID!, $rate: Int) { answer: ${this.kind}Ticks(id: $id, rate: $rate) ${selectionOf(shape)}}`;
    const onFrame = (frame: unknown): void => this.apply(inRestSpelling(frame, shape) as FrameOf<K>);
    for (let retry = 0; ; retry++) {
      try {
        await socket.subscribe(query, { id: this.id, rate }, onFrame, signal);
        break;
      } catch (error) {
        if (!isPassing(error)) {
          this.emit('error', error as GridcadeError);
          break;
        }
        if (this.connection === 'live') retry = 0;
        this.setConnection('reconnecting');
        await pause(delayBefore(retry, error.retryAfter), signal);
      }
    }
    this.setConnection('closed');
  }

  private apply(frame: FrameOf<K>): void {
    this.board = applyFrame(this.board, frame);
    ({ state: this.state, status: this.status, revision: this.revision } = frame);
    this.setConnection('live');
    this.emit('frame', frame);
  }

  private setConnection(connection: ConnectionState): void {
    if (connection === this.connection) return;
    this.connection = connection;
    this.emit('connection', connection);
  }

  /** Through an EventTarget, so that a listener that throws is reported and does not break the stream. */
  private emit<Name extends keyof LiveGameEvents<K>>(name: Name, detail: LiveGameEvents<K>[Name]): void {
    this.events.dispatchEvent(Object.assign(new Event(name), { detail }));
  }
}
