import { GridcadeError, networkError } from '../../../src/sdk/client/errors.js';
import type { SeededRandom } from '../../../src/domain/games/common/seeded-random.js';
import type { FakeTimers } from '../../support/fake-timers.js';

const ROUND_TRIP_MS = 150;
const JITTER_MS = 20;

/** One direction of a connection: slow and uneven, but in order, as TCP is. */
class Lane {
  private readonly queue: (() => void)[] = [];
  lastDueMs = 0;

  constructor(
    private readonly timers: FakeTimers,
    private readonly delayMs: () => number,
  ) {}

  lose() {
    this.queue.fill(() => undefined);
  }

  carry(deliver: () => void) {
    const nowMs = this.timers.elapsed();
    this.lastDueMs = Math.max(this.lastDueMs, nowMs + this.delayMs());
    this.queue.push(deliver);
    this.timers.after(this.lastDueMs - nowMs, () => this.queue.shift()!());
  }
}

/** What a socket's two operations reach at the far end. */
export interface FarEnd {
  follow(gameId: string, sink: any): Promise<void>;
  send(gameId: string, input: any): Promise<unknown>;
}

/** Stands in for the client's socket, with 150 ms to a round trip and 20 ms of jitter. */
export class Wire {
  readonly roundTrips: number[];
  inputsSent = 0;
  private refusesNext = false;
  private readonly up: Lane;
  private readonly down: Lane;
  private readonly underWay = new Set<(error: unknown) => void>();

  constructor(
    private readonly timers: FakeTimers,
    random: SeededRandom,
    private readonly farEnd: FarEnd,
  ) {
    const oneWayMs = () => (ROUND_TRIP_MS - JITTER_MS) / 2 + random.pick(JITTER_MS + 1);
    [this.up, this.down] = [new Lane(timers, oneWayMs), new Lane(timers, oneWayMs)];
    this.roundTrips = Array.from({ length: 8 }, () => oneWayMs() + oneWayMs());
  }

  measureRoundTrips() {}

  /** Nothing that is sent from now on arrives for this long, and then all of it does. */
  stall(ms: number) {
    for (const lane of [this.up, this.down])
      lane.lastDueMs = Math.max(lane.lastDueMs, this.timers.elapsed() + ms);
  }

  /** The next input is turned away, and those behind it get through. */
  refuseNext() {
    this.refusesNext = true;
  }

  /** Fails all that is under way. */
  break() {
    this.up.lose();
    for (const fail of this.underWay) fail(networkError(undefined));
  }

  subscribe({ args: { id } }: any, onAnswer: (update: unknown) => void, signal: AbortSignal) {
    return this.operation((resolve, reject, ended) => {
      let isOpen = true;
      void ended.then(() => (isOpen = false));
      signal.addEventListener('abort', resolve);
      const sink = {
        send: (update: unknown) => {
          const text = JSON.stringify(update);
          this.down.carry(() => isOpen && !signal.aborted && onAnswer(JSON.parse(text)));
          return true;
        },
        end: (error: unknown) => this.down.carry(() => (error ? reject(networkError(error)) : resolve())),
        ended: ended.then(() => new Promise<void>((closed) => this.up.carry(closed))),
      };
      this.up.carry(() => void this.farEnd.follow(id, sink).catch(sink.end));
    });
  }

  request({ args: { id }, input }: any) {
    const isRefused = this.refusesNext;
    this.refusesNext = false;
    this.inputsSent++;
    const send = () =>
      isRefused ? Promise.reject(new GridcadeError('RATE_LIMITED', 'Not now.')) : this.farEnd.send(id, input);
    return this.operation((resolve, reject) =>
      this.up.carry(() =>
        send().then(
          (receipt) => this.down.carry(() => resolve(receipt)),
          (error) => this.down.carry(() => reject(error)),
        ),
      ),
    );
  }

  private async operation(
    run: (
      resolve: (answer?: unknown) => void,
      reject: (error: unknown) => void,
      ended: Promise<void>,
    ) => void,
  ) {
    let end!: () => void;
    let fail!: (error: unknown) => void;
    const ended = new Promise<void>((resolve) => (end = resolve));
    try {
      return await new Promise((resolve, reject) => {
        this.underWay.add((fail = reject));
        run(resolve, reject, ended);
      });
    } finally {
      this.underWay.delete(fail);
      end();
    }
  }
}
