import type { AnyGame, GameKind } from 'gridcade/client';
import type { Visit } from '../shell/screen.js';
import { type Offer, offerList } from './offer-list.js';
import { isFree } from './seats.js';
import { termsOf } from './tables.js';
import { describeTerms } from './terms.js';

/** The games of a kind that anyone may join. */
export function openGames(visit: Visit, kind: string, join: (game: AnyGame) => Promise<void>): HTMLElement {
  const { shell, signal } = visit;
  const offerOf = (game: AnyGame): Offer => {
    const { id, player, seats, mySeat, status } = game;
    const room =
      status === 'waiting' ? `${seats.filter(isFree).length} of ${seats.length} seats free` : 'Under way';
    return {
      key: id,
      name: player.name,
      details: `${room} · ${describeTerms(kind, termsOf(game))}`,
      verb: mySeat === null ? 'Join' : 'Return',
      label: `${mySeat === null ? 'Join' : 'Return to'} the game of ${player.name}`,
      take: () => join(game),
    };
  };
  return offerList(visit, {
    label: 'Open games',
    empty: 'There is no open game just now.',
    load: async () =>
      (await shell.gridcade.api.openGames({ kind: kind as GameKind }, { signal })).items.map(offerOf),
  });
}
