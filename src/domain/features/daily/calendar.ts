import { DAY_MS } from '../../common/time.js';
import type { Day } from '../../game/game-record.js';

/** Counts days from 1970, so that the day before is one less. */
export function numberOf(date: string): number {
  return Date.parse(date) / DAY_MS;
}

export function dateOf(dayNumber: number): string {
  return new Date(dayNumber * DAY_MS).toISOString().slice(0, 10);
}

/** The days of one time zone. A day may have 23 or 25 hours, and in some zones has no midnight at all. */
export class Calendar {
  private readonly format: Intl.DateTimeFormat;
  private latest: Day | undefined;

  /** Throws unless `timeZone` is a name such as `Europe/Berlin`. */
  constructor(timeZone: string) {
    this.format = new Intl.DateTimeFormat('en-US', {
      timeZone,
      year: 'numeric',
      month: 'numeric',
      day: 'numeric',
    });
  }

  dayAt(time: number): Day {
    const date = dateOf(this.numberAt(time));
    return (this.latest = this.latest?.date === date ? this.latest : this.dayOf(date));
  }

  /** It ends at the first moment that has a later date, which is within a day of its end in UTC. */
  dayOf(date: string): Day {
    const number = numberOf(date);
    let [within, after] = [number * DAY_MS, (number + 2) * DAY_MS];
    while (after - within > 1) {
      const middle = Math.floor((within + after) / 2);
      if (this.numberAt(middle) > number) after = middle;
      else within = middle;
    }
    return { date, endsAt: after };
  }

  private numberAt(time: number): number {
    const parts = new Map(this.format.formatToParts(time).map(({ type, value }) => [type, Number(value)]));
    return Date.UTC(parts.get('year') ?? NaN, (parts.get('month') ?? NaN) - 1, parts.get('day')) / DAY_MS;
  }
}
