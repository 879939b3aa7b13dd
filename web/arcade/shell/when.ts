const FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const EXACT_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
// A bare date is parsed as midnight in UTC, which the player's zone could turn into the day before.
const DAY_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
const DAY_MS = 24 * 60 * 60 * 1000;
const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** Formats a time of the API in the player's zone and language. */
export function when(time: string): string {
  return FORMAT.format(new Date(time));
}

/** Formats a time to the second, which tells apart games that are otherwise alike. */
export function exactlyWhen(time: string): string {
  return EXACT_FORMAT.format(new Date(time));
}

/** Formats 75 as "1:15". */
export function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** Formats seconds in the largest unit that divides them, such as "2 minutes" or "90 seconds". */
export function durationText(seconds: number): string {
  const [unit, size] = UNITS.find(([, length]) => seconds % length === 0) ?? ['second', 1];
  return (seconds / size).toLocaleString('en', { style: 'unit', unit, unitDisplay: 'long' });
}

/** Formats 3675 as "1:01:15". */
export function hoursMinutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 3600)}:${minutesAndSeconds(seconds % 3600).padStart(5, '0')}`;
}

/** Formats a date of the API, such as `2030-01-31`, in the player's language. */
export function dayText(date: string): string {
  return DAY_FORMAT.format(new Date(date));
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}
