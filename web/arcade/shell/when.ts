const FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** A time of the API, in the player's zone and language. */
export function when(time: string): string {
  return FORMAT.format(new Date(time));
}
