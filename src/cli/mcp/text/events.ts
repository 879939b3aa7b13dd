import { textOf } from '../../../sdk/client/index.js';
import { type GameEvent, placeOf } from '../model.js';
import { pointText, quote, valueText } from './values.js';

const MAX_LINES = 50;

/** Events of one sort that followed each other. */
interface Run {
  readonly last: GameEvent;
  readonly count: number;
  readonly points: number;
}

/** Returns a line for each event, or for each run of like events. `names` are by seat. */
export function eventLines(events: readonly GameEvent[], names: readonly string[]): string[] {
  if (events.length === 0) return [];
  const runs = runsOf(events);
  const cut = runs.length > MAX_LINES ? ` (the last ${MAX_LINES} of ${runs.length})` : '';
  return [`Since you last looked${cut}:`, ...runs.slice(-MAX_LINES).map((run) => `- ${runText(run, names)}`)];
}

function runsOf(events: readonly GameEvent[]): Run[] {
  const runs: Run[] = [];
  for (const event of events) {
    const run = runs.at(-1);
    const points = event.points ?? 0;
    if (run && areAlike(run.last, event))
      runs.splice(-1, 1, { last: event, count: run.count + 1, points: run.points + points });
    else runs.push({ last: event, count: 1, points });
  }
  return runs;
}

function areAlike(a: GameEvent, b: GameEvent): boolean {
  const isPlain = ({ text, data }: GameEvent): boolean => text === undefined && data === undefined;
  return isPlain(a) && isPlain(b) && a.type === b.type && a.seat === b.seat && a.subject === b.subject;
}

/** The seat stands outside the quotation, where neither a name nor a chat message can forge it. */
function runText({ last, count, points }: Run, names: readonly string[]): string {
  const { type, seat, subject, data } = last;
  const name = names.length > 1 ? names[seat ?? -1] : undefined;
  const who = `seat ${String(seat)}`;
  const text = textOf(last, names);
  if (text !== undefined) return name === undefined ? quote(text) : `${who}: ${quote(text)}`;
  const place = placeOf(last);
  return [
    name !== undefined && `${who} ${quote(name)}:`,
    type.replaceAll('_', ' '),
    subject !== null && quote(subject),
    data !== undefined && valueText(data),
    count > 1 && `${count} times`,
    points !== 0 && `for ${points} points`,
    place && `${count > 1 ? 'ending ' : ''}at ${pointText(place)}`,
  ]
    .filter(Boolean)
    .join(' ');
}
