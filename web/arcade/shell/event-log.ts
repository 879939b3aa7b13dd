import type { AnyFrame, Gridcade, LiveGameOf } from 'gridcade/client';

type Events = AnyFrame['events'];

const PAGE = { size: 100, most: 20 };
const ATTEMPTS = 5;

/**
 * Calls `onLoaded` with all of a turn game's events up to the frame that is shown, at first and after each lost
 * connection. Frames bring only what happens while they flow.
 */
export function loadPastEvents(
  gridcade: Gridcade,
  live: LiveGameOf,
  onLoaded: (events: Events) => void,
): void {
  async function read(): Promise<Events | undefined> {
    const events: Events = [];
    let after: string | undefined;
    for (let page = 0; page < PAGE.most; page++) {
      const { items, nextCursor } = await gridcade
        .kind(live.kind)
        .events(live.id, { first: PAGE.size, after });
      events.push(...items);
      if (nextCursor === null) return events;
      after = nextCursor;
    }
    return undefined;
  }

  async function load(): Promise<void> {
    for (let attempt = 0; attempt < ATTEMPTS && live.connection === 'live'; attempt++) {
      const { revision } = live;
      const events = await read();
      if (!events) return;
      // Events have no numbers, so the list fits the frames only if the game stood still while it was read.
      const stored = await gridcade.api.game({ id: live.id });
      if (stored.revision !== revision || live.revision !== revision) continue;
      onLoaded(events);
      return;
    }
  }

  // Without the past, the log still has all that happens from now on.
  live.on('connection', (connection) => connection === 'live' && void load().catch(() => undefined));
}
