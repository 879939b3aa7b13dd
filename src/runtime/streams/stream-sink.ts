import type { GridcadeError } from '../../domain/common/errors.js';
import type { Frame } from '../../domain/game/views/frame.js';
import type { Update } from '../../domain/game/views/sync.js';

/** A stream is behind while this many of its messages wait to be written. */
export const MAX_WAITING_FRAMES = 8;

export type Message = Frame | Update;

export function isFrame(message: Message): message is Frame {
  return 'changes' in message;
}

/** A transport's end of one stream. Viewers who see the same are sent the same object, so it can be encoded once. */
export interface StreamSink<Sent extends Message = Message> {
  /** Returns false if the viewer has now fallen behind, and should get nothing more until it has `drained`. */
  send(message: Sent): boolean;
  drained(): Promise<void>;
  /** Completes the stream, or fails it with the error. Does nothing if it has ended already. */
  end(error?: GridcadeError): void;
  /** Resolves when the stream has ended, from either side. */
  readonly ended: Promise<void>;
  /** From now on tells when the viewer falls silent, and when it is heard again. Only a WebSocket can be heard. */
  onSilenceChange?(listener: (isSilent: boolean) => void): void;
}

export type FrameSink = StreamSink<Frame>;
export type UpdateSink = StreamSink<Update>;
