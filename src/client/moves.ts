import { KINDS, type Kinds } from './generated/operations.gen.js';
import { newIdempotencyKey, retrying } from './retry.js';
import { inRestSpelling, selectionOf, type Shape } from './shapes.js';
import type { Socket } from './socket.js';

interface Move {
  readonly direction?: string | undefined;
}

interface SteerReport {
  readonly appliedAtTick: number | null;
  readonly highestSeq: number;
}

/** Sends one game's moves over the socket, so that each is applied once and none overtakes another. */
export class Moves {
  private readonly mutation: string;
  private readonly report: Exclude<Shape, string>;
  /** A signal for each move, since Node warns of a leak when more than ten listen to one. */
  private readonly underWay = new Set<AbortController>();
  private seq = 0;
  /** Behind `seq` once the server has told of a higher one. */
  private lastSentSeq = 0;
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly game: { readonly id: string; readonly kind: keyof Kinds },
    private readonly socket: Socket,
    private readonly retries: number,
    private readonly closing: AbortSignal,
  ) {
    const { Kind, moveInput, report } = KINDS[game.kind];
    this.report = report;
    this.mutation = `mutation ($id: ID!, $input: ${moveInput}!, $key: String) {
      answer: move${Kind}(id: $id, input: $input, idempotencyKey: $key) ${selectionOf(report)}}`;
    closing.addEventListener('abort', () => this.underWay.forEach((sending) => sending.abort()));
  }

  make(move: Move): Promise<unknown> {
    return 'highestSeq' in this.report ? this.steer(move) : this.takeTurn(move);
  }

  /** Goes at once: a later direction makes an earlier one pointless, and `seq` lets the server drop that. */
  private async steer(move: Move): Promise<SteerReport> {
    const seq = (this.lastSentSeq = ++this.seq);
    const report = (await this.send({ seq, ...move })) as SteerReport;
    const isLatest = seq === this.lastSentSeq;
    this.seq = Math.max(this.seq, report.highestSeq);
    // Ignored though nothing of ours overtook it: an earlier visit to the game counted higher.
    return report.appliedAtTick === null && isLatest && !('seq' in move) ? this.steer(move) : report;
  }

  /** Waits for the turn before, since every one counts and in order. */
  private takeTurn(move: Move): Promise<unknown> {
    const turn = this.lastTurn.then(() => this.send(move));
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }

  private async send(move: Move & { seq?: number }): Promise<unknown> {
    this.closing.throwIfAborted();
    const sending = new AbortController();
    const { signal } = sending;
    const input = { ...move, direction: move.direction?.toUpperCase() };
    const variables = { id: this.game.id, input, key: newIdempotencyKey() };
    const attempt = async (): Promise<unknown> => {
      let report: unknown;
      await this.socket.subscribe(this.mutation, variables, (answer) => (report = answer), signal);
      signal.throwIfAborted();
      return inRestSpelling(report, this.report);
    };
    this.underWay.add(sending);
    return retrying(attempt, this.retries, signal).finally(() => this.underWay.delete(sending));
  }
}
