import { randomUUID } from 'node:crypto';
import { GridcadeError } from '../../domain/common/errors.js';
import type { BilledJob } from '../../runtime/jobs/jobs.js';
import { MAX_WAITING_FRAMES, type Message, type StreamSink } from '../../runtime/streams/stream-sink.js';
import type { Cancel, Timers } from '../../runtime/timers.js';
import { type Bus, deserializeError, type SerializedError, serializeError } from './bus.js';

// A stream between two nodes. NATS may drop messages, so each is numbered, and both ends send heartbeats.

const HEARTBEAT_MS = 1000;
const RECEIVER_TIMEOUT_BEATS = 3;
/** Longer, so that a player's presence outlasts a link that has to be made again. */
const SENDER_TIMEOUT_BEATS = 6;
/** A viewer whose node is not heard is not heard either. The first beat may be just before the receiver's. */
const BEATS_TO_SILENCE = 2;

interface Packet {
  readonly number: number;
  readonly message?: Message;
  readonly end?: SerializedError | null;
}

/** The receiver's heartbeat. A silent viewer is still connected, but sends no heartbeats of its own. */
type ViewerStatus = { readonly isSilent: boolean; readonly isBehind: boolean } | 'gone';

function everyHeartbeat(timers: Timers, beat: () => void): Cancel {
  let cancel: Cancel;
  const wait = (): void => {
    cancel = timers.after(HEARTBEAT_MS, () => {
      wait();
      beat();
    });
  };
  wait();
  return () => cancel();
}

/** The end on the node that runs the game. */
export class LinkSender implements StreamSink {
  readonly ended: Promise<void>;
  private stop: (() => void) | undefined;
  private sent = 0;
  /** How many messages wait in the outbox. */
  private posted = 0;
  private silentBeats = 0;
  private onSilence: ((isSilent: boolean) => void) | undefined;
  private isViewerSilent = false;
  private isViewerBehind = false;
  private onCaughtUp: (() => void) | undefined;

  constructor(
    private readonly subject: string,
    private readonly bus: Bus,
    private readonly job: BilledJob,
    timers: Timers,
  ) {
    const unsubscribe = bus.subscribe(`${subject}.back`, (status: ViewerStatus) => {
      if (status === 'gone') return this.stop?.();
      this.silentBeats = 0;
      this.setSilent(status.isSilent);
      this.isViewerBehind = status.isBehind;
      if (!status.isBehind) this.onCaughtUp?.();
    });
    const stopBeating = everyHeartbeat(timers, () => {
      if (++this.silentBeats > SENDER_TIMEOUT_BEATS) return this.stop?.();
      if (this.silentBeats >= BEATS_TO_SILENCE) this.setSilent(true);
      this.publish({});
    });
    this.ended = new Promise((resolve) => {
      this.stop = () => {
        this.stop = undefined;
        unsubscribe();
        stopBeating();
        resolve();
      };
    });
  }

  send(message: Message): boolean {
    if (!this.stop) return true;
    this.posted++;
    this.job.post(() => {
      this.posted--;
      this.publish({ message });
    });
    return this.posted < MAX_WAITING_FRAMES && !this.isViewerBehind;
  }

  onSilenceChange(listener: (isSilent: boolean) => void): void {
    this.onSilence = listener;
    if (this.isViewerSilent) listener(true);
  }

  async drained(): Promise<void> {
    await new Promise<void>((resolve) => this.job.post(resolve));
    if (this.isViewerBehind) await new Promise<void>((resolve) => (this.onCaughtUp = resolve));
  }

  end(error?: GridcadeError): void {
    if (!this.stop) return;
    this.job.post(() => this.publish({ end: error ? serializeError(error) : null }));
    this.stop();
  }

  private setSilent(isSilent: boolean): void {
    if (isSilent === this.isViewerSilent) return;
    this.isViewerSilent = isSilent;
    this.onSilence?.(isSilent);
  }

  private publish(packet: Omit<Packet, 'number'>): void {
    this.bus.publish(this.subject, { number: this.sent++, ...packet });
  }
}

/**
 * Passes a link's messages to `sink` until that ends, and returns the link's subject. A gap ends it as UNAVAILABLE.
 * A sink that falls behind still gets the messages that are on their way.
 */
export function receiveLink(sink: StreamSink<never>, bus: Bus, timers: Timers): string {
  const subject = `gridcade.streams.${randomUUID()}`;
  let [expected, silentBeats, broken] = [0, 0, false];
  const status = { isSilent: false, isBehind: false };
  const report = (change?: Partial<typeof status>): void =>
    bus.publish(`${subject}.back`, Object.assign(status, change) satisfies ViewerStatus);
  const pass = (message: Message): void => {
    if (sink.send(message as never) || status.isBehind) return;
    report({ isBehind: true });
    void sink.drained().then(() => report({ isBehind: false }));
  };
  const fail = (): void => {
    broken = true;
    sink.end(new GridcadeError('UNAVAILABLE', 'The link to the node that runs this game broke.'));
  };
  const unsubscribe = bus.subscribe(subject, ({ number, message, end }: Packet) => {
    silentBeats = 0;
    if (number !== expected++) fail();
    else if (message) pass(message);
    else if (end !== undefined) sink.end(end ? deserializeError(end) : undefined);
  });
  const stopBeating = everyHeartbeat(timers, () =>
    ++silentBeats > RECEIVER_TIMEOUT_BEATS ? fail() : report(),
  );
  sink.onSilenceChange?.((isSilent) => report({ isSilent }));
  void sink.ended.then(() => {
    unsubscribe();
    stopBeating();
    // A broken link is left to time out, so that the player does not seem to have gone.
    if (!broken) bus.publish(`${subject}.back`, 'gone' satisfies ViewerStatus);
  });
  return subject;
}
