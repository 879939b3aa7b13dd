import type { Board, CellChange } from '../domain/model/board.js';
import type { GridcadeError } from '../domain/model/errors.js';
import type { GameEvent } from '../domain/model/event.js';
import type { Status } from '../domain/model/game-record.js';

/** Viewers at the same rate are given the same object, so a transport can encode it once for all of them. */
export interface Frame {
  readonly revision: number;
  readonly status: Status;
  /** Set in a keyframe, which replaces all that the viewer holds. */
  readonly board: Board | null;
  readonly changes: readonly CellChange[];
  readonly events: readonly GameEvent[];
  readonly state: unknown;
}

/** A transport's end of one stream. */
export interface FrameSink {
  /** Answers false if the viewer has now fallen behind, and should get nothing more until it has `drained`. */
  send(frame: Frame): boolean;
  drained(): Promise<void>;
  /** Completes the stream, or fails it with the error. Does nothing if it has ended already. */
  end(error?: GridcadeError): void;
  /** Resolves when the stream has ended, from either side. */
  readonly ended: Promise<void>;
}
