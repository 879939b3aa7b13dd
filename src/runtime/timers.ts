import { Clock } from '../domain/features/ports.js';

export type Cancel = () => void;

/** All that the runtime knows of time, so that a test can run it on a clock of its own. */
export abstract class Timers extends Clock {
  /** Milliseconds since some fixed moment. Unlike `now`, it never jumps. */
  abstract elapsed(): number;

  abstract after(delayMs: number, callback: () => void): Cancel;

  /** Calls back once the event loop has served its timers and sockets. */
  abstract soon(callback: () => void): void;
}
