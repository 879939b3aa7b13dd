/** What a subscription or an event stream has delivered so far. Tests wait on it by condition, not by time. */
export class Stream {
  readonly frames: any[] = [];
  /** Unsubscribes, and resolves once the server knows. */
  close!: () => Promise<unknown>;
  private ending: { error?: unknown } | undefined;
  private waiting: (() => void)[] = [];

  /** The board held by a client that has applied every frame. */
  get board() {
    let rows: string[][] = [];
    for (const { board, changes } of this.frames) {
      if (board) rows = board.map((row: string) => [...row]);
      for (const { x, y, cell } of changes) rows[y][x] = cell;
    }
    return rows.map((row) => row.join(''));
  }

  get events() {
    return this.frames.flatMap((frame) => frame.events);
  }

  /** The first frame that fits, whether it has come already or is yet to. */
  async until(fits: (frame: any) => unknown) {
    while (!this.frames.some(fits)) {
      if (this.ending) throw this.ending.error ?? new Error(`The stream ended with no frame that ${fits}`);
      await this.news();
    }
    return this.frames.find(fits);
  }

  /** Resolves when the server completes the stream, and rejects if it ends in any other way. */
  async completion() {
    while (!this.ending) await this.news();
    if (this.ending.error) throw this.ending.error;
  }

  push(frame: unknown) {
    this.frames.push(frame);
    this.announce();
  }

  end(error?: unknown) {
    this.ending ??= { error };
    this.announce();
  }

  private news() {
    return new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  private announce() {
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}
