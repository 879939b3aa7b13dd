import type { KindClient, LiveGameOf } from '../../sdk/client/index.js';
import type { GameEvent } from './model.js';

/** A page is paid for by its size, and the last one is read again and again. */
const PAGE_SIZE = 20;

/** Returns the events that the agent has not been told yet, and anything that it should know about them. */
export type UnreadEvents = (signal: AbortSignal) => Promise<{ events: GameEvent[]; notes: string[] }>;

/** Collects the events of frames. Those of a time without a connection are never sent. */
export function eventsFromFrames(live: LiveGameOf): UnreadEvents {
  const events: GameEvent[] = [];
  let hasGap = false;
  live.on('frame', (frame) => events.push(...frame.events));
  live.on('connection', (state) => (hasGap ||= state === 'reconnecting'));
  return () => {
    const notes = hasGap ? ['The connection was lost for a while, so events may be missing.'] : [];
    hasGap = live.connection === 'reconnecting';
    return Promise.resolve({ events: events.splice(0), notes });
  };
}

/** Reads a turn game's list of events, which also has what the others did before the stream was open. */
export function eventsFromList(client: KindClient, id: string): UnreadEvents {
  // The last page has no cursor to what comes next, so the place is that page and a count within it.
  let place: { after?: string | undefined; told: number } = { told: 0 };
  return async (signal) => {
    const start = place;
    const events: GameEvent[] = [];
    for (let { after } = start; ;) {
      const { items, nextCursor } = await client.events(id, { first: PAGE_SIZE, after }, { signal });
      events.push(...items);
      if (nextCursor === null) {
        place = { after, told: items.length };
        return { events: events.slice(start.told), notes: [] };
      }
      after = nextCursor;
    }
  };
}
