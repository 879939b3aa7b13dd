import { randomUUID } from 'node:crypto';
import { GridcadeError } from '../../domain/model/errors.js';
import type { Frame } from '../../domain/model/frame.js';
import type { FrameSink } from '../../runtime/frame-sink.js';
import type { Cancel, Timers } from '../../runtime/timers.js';
import { type Bus, errorOf, type Refusal, refusalOf } from './bus.js';

// A stream between two nodes. NATS may drop messages, so each is numbered, and both ends send heartbeats.

const HEARTBEAT_MS = 1000;
const RECEIVER_PATIENCE_BEATS = 3;
/** Longer, so that a player's presence outlasts a link that has to be made again. */
const SENDER_PATIENCE_BEATS = 6;

interface Packet {
  readonly number: number;
  readonly frame?: Frame;
  readonly end?: Refusal | null;
}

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
export class LinkSender implements FrameSink {
  readonly ended: Promise<void>;
  private stop: (() => void) | undefined;
  private sent = 0;
  private silentBeats = 0;

  constructor(
    private readonly subject: string,
    private readonly bus: Bus,
    timers: Timers,
  ) {
    const unsubscribe = bus.subscribe(`${subject}.back`, (stays: boolean) =>
      stays ? (this.silentBeats = 0) : this.stop?.(),
    );
    const stopBeating = everyHeartbeat(timers, () =>
      ++this.silentBeats > SENDER_PATIENCE_BEATS ? this.stop?.() : this.post({}),
    );
    this.ended = new Promise((resolve) => {
      this.stop = () => {
        this.stop = undefined;
        unsubscribe();
        stopBeating();
        resolve();
      };
    });
  }

  send(frame: Frame): boolean {
    this.post({ frame });
    return true;
  }

  drained(): Promise<void> {
    return Promise.resolve();
  }

  end(error?: GridcadeError): void {
    this.post({ end: error ? refusalOf(error) : null });
    this.stop?.();
  }

  private post(packet: Omit<Packet, 'number'>): void {
    if (this.stop) this.bus.publish(this.subject, { number: this.sent++, ...packet });
  }
}

/** Passes a link's frames to `sink` until that ends, and answers the link's subject. A gap ends it as UNAVAILABLE. */
export function receiveLink(sink: FrameSink, bus: Bus, timers: Timers): string {
  const subject = `gridcade.frames.${randomUUID()}`;
  let [expected, silentBeats, broken] = [0, 0, false];
  const breakOff = (): void => {
    broken = true;
    sink.end(new GridcadeError('UNAVAILABLE', 'The link to the node that runs this game broke.'));
  };
  const unsubscribe = bus.subscribe(subject, ({ number, frame, end }: Packet) => {
    silentBeats = 0;
    if (number !== expected++) breakOff();
    else if (frame) sink.send(frame);
    else if (end !== undefined) sink.end(end ? errorOf(end) : undefined);
  });
  const stopBeating = everyHeartbeat(timers, () =>
    ++silentBeats > RECEIVER_PATIENCE_BEATS ? breakOff() : bus.publish(`${subject}.back`, true),
  );
  void sink.ended.then(() => {
    unsubscribe();
    stopBeating();
    // A broken link is left to time out, so that the player does not seem to have gone.
    if (!broken) bus.publish(`${subject}.back`, false);
  });
  return subject;
}
