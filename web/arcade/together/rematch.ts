import { type AnyGame, GridcadeError, type Seat } from 'gridcade/client';
import { h } from '../dom.js';
import type { Page, Shell, Visit } from '../shell/screen.js';
import { link, page } from '../shell/widgets.js';
import { poll } from './poll.js';
import { namesOf } from './seats.js';
import { waitingRoom } from './waiting-room.js';

const POLL_MS = 2000;

/** Takes the player's seat in the game that follows the one with this id, and waits for the others. */
export async function rematchScreen(visit: Visit, id = ''): Promise<Page> {
  const { shell, signal } = visit;
  const previous = await shell.gridcade.api.game({ id }, { signal });
  const game = await shell.gridcade.api.rematchGame({ id }, { signal });
  if (game.status === 'waiting') return waitingRoom(visit, game, previous);
  location.replace(`#/game/${game.id}`);
  return page('Taking your seat…', null);
}

/** The link to a finished game's rematch. It also tells who has asked for one, which no frame does. */
export function rematchOffer({ shell, signal }: Visit, game: AnyGame): HTMLElement {
  const route = `#/rematch/${game.id}`;
  if (!game.seats.some(({ seat, player }) => player && seat !== game.mySeat))
    return link('Play again', route, 'primary');

  const accept = link('Rematch', route, 'primary');
  const news = h('span');
  const refresh = async (): Promise<void> => {
    if (document.hidden) return;
    const asking = await askingFor(shell, game, signal);
    const text =
      asking.length > 0 ? `${namesOf(asking)} ${asking.length === 1 ? 'wants' : 'want'} a rematch.` : '';
    if (text === news.textContent) return;
    news.textContent = text;
    accept.textContent = text ? 'Accept' : 'Rematch';
  };
  poll(refresh, POLL_MS, signal);
  return h('span', { className: 'rematch-offer' }, accept, news);
}

/** Returns the seats of the other players who wait in the game's rematch. */
async function askingFor(
  { gridcade: { api } }: Shell,
  { id }: AnyGame,
  signal: AbortSignal,
): Promise<Seat[]> {
  const { rematch } = await api.game({ id }, { signal });
  if (rematch === null) return [];
  try {
    const { status, seats, mySeat } = await api.game({ id: rematch }, { signal });
    return status === 'waiting' ? seats.filter(({ seat, player }) => player && seat !== mySeat) : [];
  } catch (error) {
    // Those who asked have left again.
    if (error instanceof GridcadeError && error.code === 'NOT_FOUND') return [];
    throw error;
  }
}
