const SECOND = 1000;
/** The `Date` header is in whole seconds and takes a while to arrive, so it cannot reveal a smaller clock error. */
const MIN_SKEW_MS = 2 * SECOND;

let skewMs = 0;

/** Finds out how wrong this device's clock is. If that fails, the last measurement stands. */
export async function measureClock(): Promise<void> {
  const response = await fetch(location.pathname, { method: 'HEAD', cache: 'no-store' }).catch(
    () => undefined,
  );
  const measured = Date.parse(response?.headers.get('date') ?? '') + SECOND / 2 - Date.now();
  if (!Number.isNaN(measured)) skewMs = Math.abs(measured) > MIN_SKEW_MS ? measured : 0;
}

/** Returns what `Date.now()` will be at a time that the server has named. */
export function onThisClock(serverTime: string): number {
  return Date.parse(serverTime) - skewMs;
}
