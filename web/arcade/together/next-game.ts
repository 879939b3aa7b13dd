import type { GameSession } from '../shell/play/game-session.js';
import type { Visit } from '../shell/screen.js';
import { leaderboardOf, isOver } from '../shell/games.js';
import { button, link, row } from '../shell/widgets.js';
import { rematchOffer } from './rematch.js';
import { enterMatch, isMatch, requestFor, termsOf } from './tables.js';

/** The ways on from a shared game, which appear when it is over. */
export function nextGame(visit: Visit, session: GameSession): HTMLElement {
  const element = Object.assign(row(), { role: 'status' });
  element.classList.add('next-game');
  session.observe(() => {
    const { game, isSeated } = session;
    if (!isOver(game) || element.hasChildNodes()) return;
    const ratings = game.ranked && leaderboardOf(game);
    element.append(isSeated ? rematchOffer(visit, game) : link('Have a go', `#/new/${game.kind}`, 'primary'));
    if (isSeated && isMatch(game))
      element.append(button('New match', () => enterMatch(visit, requestFor(game.kind, termsOf(game)))));
    if (ratings) element.append(link('Ratings', ratings));
  });
  return element;
}
