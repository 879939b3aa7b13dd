import { SEND_INPUT } from '../../domain/game/views/live-messages.js';
import { GridcadeError, isTransient } from './errors.js';
import type { AnyGame, TickMoveReport } from './kind-types.js';
import type { Call } from './link.js';
import { newIdempotencyKey, withRetries } from './retry.js';
import { operationsOf } from './served-kinds.js';
import type { Session } from './session.js';

/** Sends one game's moves over the socket, so that each is applied once and none overtakes another. */
export class MoveSender {
  /** Each request has its own signal, since Node warns of a leak when one signal has more than ten listeners. */
  private readonly inFlight = new Set<AbortController>();
  /** The highest `seq` that this client has sent or that the server has reported. */
  private highestSeq = 0;
  private lastSentSeq = 0;
  /** Whether a report has told the highest `seq` of earlier sessions. */
  private knowsSeq = false;
  /** Resolves when every move so far has settled. */
  private allSettled: Promise<unknown> = Promise.resolve();
  /** A real-time move waits here for the moves that it must not overtake. It is undefined before the first move. */
  private barrier: Promise<unknown> | undefined;

  constructor(
    private readonly game: AnyGame,
    private readonly session: Session,
    private readonly closing: AbortSignal,
  ) {
    closing.addEventListener('abort', () => this.inFlight.forEach((request) => request.abort()));
  }

  move(move: object): Promise<unknown> {
    const { allSettled: earlierMoves, barrier } = this;
    const report =
      this.game.clock === 'turn'
        ? earlierMoves.then(() => this.send(move))
        : this.sendTickMove(move, earlierMoves, barrier);
    this.allSettled = Promise.allSettled([earlierMoves, report]).then(() => undefined);
    // Later moves wait for the first report, which tells the highest `seq` of earlier sessions.
    this.barrier ??= this.allSettled;
    return report;
  }

  /** The server replaces a held input with the next one, in either input mode. */
  async hold(input: object): Promise<unknown> {
    const send = (seq: number): Promise<unknown> => this.request(this.heldCall(seq, input));
    await this.barrier;
    return this.withNextSeq(send, this.isNewest);
  }

  /** Sends at once, unless the game queues its inputs and an earlier move may have to be sent again. */
  private async sendTickMove(
    move: object,
    earlierMoves: Promise<unknown>,
    barrier: Promise<unknown> | undefined,
  ): Promise<unknown> {
    const { inputMode } = await this.retry(() => this.session.kinds.get(this.game.kind), earlierMoves);
    if ('seq' in move) return this.send(move);
    const sendWithKey = (seq: number): Promise<unknown> => this.send({ seq, ...move });
    if (this.game.clock !== 'realtime') return this.withNextSeq(sendWithKey, this.isNewest);
    if (inputMode !== 'queue')
      return this.knowsSeq && !('atTick' in move)
        ? this.steer(move)
        : this.withNextSeq(sendWithKey, this.isNewest);
    await barrier;
    return this.withNextSeq(
      (seq) => this.send({ seq, ...move }, earlierMoves),
      () => true,
    );
  }

  /**
   * To the server, a move that a newer one may replace is a held input. Its `seq` makes a retry safe, so the server
   * stores no receipt for it. A retry that is ignored has either acted or been replaced.
   */
  private steer(move: object): Promise<unknown> {
    let attempts = 0;
    const send = async (seq: number): Promise<unknown> => {
      const call = this.heldCall(seq, move);
      attempts = 0;
      try {
        return await this.retry((signal) => {
          attempts++;
          return this.session.socket.request(call, signal);
        });
      } catch (error) {
        // An ordinary move takes more, such as `expectedRevision`, and names a wrong field as the caller did.
        if (error instanceof GridcadeError && error.code === 'INVALID_INPUT')
          return this.send({ seq, ...move });
        throw error;
      }
    };
    return this.withNextSeq(send, (seq) => attempts === 1 && this.isNewest(seq));
  }

  /** The server ignores a move whose `seq` is too low, so such a move is sent again with a higher one if it `isWanted`. */
  private async withNextSeq(
    send: (seq: number) => Promise<unknown>,
    isWanted: (seq: number) => boolean,
  ): Promise<TickMoveReport> {
    const seq = (this.lastSentSeq = ++this.highestSeq);
    const report = (await send(seq)) as TickMoveReport;
    this.highestSeq = Math.max(this.highestSeq, report.highestSeq);
    this.knowsSeq = true;
    return report.appliedAtTick === null && isWanted(seq) ? this.withNextSeq(send, isWanted) : report;
  }

  private readonly isNewest = (seq: number): boolean => seq === this.lastSentSeq;

  private send(move: object, earlierMoves?: Promise<unknown>): Promise<unknown> {
    const call = {
      call: operationsOf(this.game.kind).move,
      args: { id: this.game.id },
      input: move,
      idempotencyKey: newIdempotencyKey(),
    };
    return this.request(call, earlierMoves);
  }

  private heldCall(seq: number, input: object): Call {
    return { call: SEND_INPUT, args: { id: this.game.id }, input: { seq, held: true, input } };
  }

  private request(call: Call, earlierMoves?: Promise<unknown>): Promise<unknown> {
    return this.retry((signal) => this.session.socket.request(call, signal), earlierMoves);
  }

  /** With `earlierMoves`, the order is kept: a retry waits for those moves, and new moves wait for the retry. */
  private async retry<T>(
    attempt: (signal: AbortSignal) => Promise<T>,
    earlierMoves?: Promise<unknown>,
  ): Promise<T> {
    this.closing.throwIfAborted();
    const request = new AbortController();
    const { signal } = request;
    let hasFailed = false;
    const attemptInOrder = async (): Promise<T> => {
      if (hasFailed) await earlierMoves;
      return attempt(signal).catch((error: unknown) => {
        hasFailed = true;
        if (earlierMoves && isTransient(error)) this.barrier = this.allSettled;
        throw error;
      });
    };
    this.inFlight.add(request);
    return withRetries(attemptInOrder, this.session.retries, signal).finally(() =>
      this.inFlight.delete(request),
    );
  }
}
