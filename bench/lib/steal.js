import { existsSync, readFileSync } from 'node:fs';

const STEAL = 7;

const times = () => readFileSync('/proc/stat', 'utf8').match(/\d+/g).slice(0, 8).map(Number);

/** On a shared virtual machine, time given to other guests shows up as late ticks. Only Linux tells. */
export function watchSteal() {
  if (!existsSync('/proc/stat')) return () => 'unknown';
  const from = times();
  return () => {
    const spent = times().map((time, index) => time - from[index]);
    return `${Math.round((100 * spent[STEAL]) / spent.reduce((sum, time) => sum + time))}%`;
  };
}
