import type { WaitingMatch } from 'gridcade/client';
import { counted } from '../shell/counted.js';
import type { Visit } from '../shell/screen.js';
import { type Offer, offerList } from './offer-list.js';
import { type GameRequest, requestFor, type Terms } from './tables.js';
import { describeTerms } from './terms.js';

/** The matches of a kind that others wait for. The player's `own` is left out. */
export function waitingMatches(
  visit: Visit,
  kind: string,
  join: (request: GameRequest) => Promise<void>,
  own?: Terms,
): HTMLElement {
  const { shell, signal } = visit;
  const offerOf = (match: WaitingMatch): Offer => {
    const terms = describeTerms(kind, match);
    return {
      key: keyOf(match),
      name: counted(match.players, 'player waits', 'players wait'),
      details: terms,
      verb: own ? 'Switch' : 'Join',
      label: `${own ? 'Switch to' : 'Join'} the match of ${terms}`,
      take: () => join(requestFor(kind, match)),
    };
  };
  return offerList(visit, {
    label: own ? 'Other matches' : 'Quick matches',
    empty: own ? 'Nobody is waiting on other terms.' : 'Nobody is waiting just now.',
    async load() {
      const { items } = await shell.gridcade.kind(kind).waitingMatches({ signal });
      return items.filter((match) => !own || keyOf(match) !== keyOf(own)).map(offerOf);
    },
  });
}

function keyOf({ seats, ranked, turnSeconds, setup }: Terms): string {
  return JSON.stringify([seats, ranked, turnSeconds, setup]);
}
