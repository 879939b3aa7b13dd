import { jest } from '@jest/globals';
import type { FakeTimers } from './fake-timers.js';

/** Makes work take time: the clock moves whenever it is read. */
export function slowDown({ timers }: { timers: FakeTimers }, ms: number, onReading = () => {}) {
  const elapsed = timers.elapsed.bind(timers);
  return jest.spyOn(timers, 'elapsed').mockImplementation(() => (timers.stall(ms), onReading(), elapsed()));
}
