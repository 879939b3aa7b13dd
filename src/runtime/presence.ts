const AFTER_STREAM_MS = 1000;
const AFTER_REQUEST_MS = 10_000;

/** Whether someone is still there: for as long as a stream is open, and a while after the last sign of life. */
export class Presence {
  private streams = 0;
  private untilMs = 0;

  streamOpened(): void {
    this.streams++;
  }

  streamClosed(elapsedMs: number): void {
    if (--this.streams === 0) this.untilMs = elapsedMs + AFTER_STREAM_MS;
  }

  requested(elapsedMs: number): void {
    this.untilMs = elapsedMs + AFTER_REQUEST_MS;
  }

  isPresent(elapsedMs: number): boolean {
    return this.streams > 0 || elapsedMs < this.untilMs;
  }
}
