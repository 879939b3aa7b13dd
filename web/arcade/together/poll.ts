/** Runs `task` now, and `intervalMs` after each run, until `signal` aborts. A run that fails waits for the next. */
export function poll(task: () => Promise<unknown>, intervalMs: number, signal: AbortSignal): void {
  const run = async (): Promise<void> => {
    if (signal.aborted) return;
    await task().catch(() => undefined);
    setTimeout(() => void run(), intervalMs);
  };
  void run();
}
