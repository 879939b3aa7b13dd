import type { GridcadeError } from '../domain/model/errors.js';
import type { Frame } from '../domain/model/frame.js';

/** A transport's end of one stream. Viewers at one rate are sent the same frame object, so it can be encoded once. */
export interface FrameSink {
  /** Answers false if the viewer has now fallen behind, and should get nothing more until it has `drained`. */
  send(frame: Frame): boolean;
  drained(): Promise<void>;
  /** Completes the stream, or fails it with the error. Does nothing if it has ended already. */
  end(error?: GridcadeError): void;
  /** Resolves when the stream has ended, from either side. */
  readonly ended: Promise<void>;
}
