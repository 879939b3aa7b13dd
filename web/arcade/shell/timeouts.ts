/** A request that has had no response by now is sent again. */
export const TIMEOUT_MS = 20_000;

/** The options of a call that carries a file, or that waits for long work on the server. */
export const SLOW_CALL = { timeoutMs: 300_000 };
