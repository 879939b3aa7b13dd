import { type ErrorCode, GridcadeError } from 'gridcade/client';
import { h } from '../../dom.js';
import type { Screen } from '../screen.js';
import { link, page, row } from '../widgets.js';

const SEALED = [
  'No replay yet',
  'This game shows its past only once it has ended. A daily game also waits until its day is over.',
] as const;

// The server responds alike for a deleted game and a private one, so that nobody can probe for private games.
const CAUSES: Partial<Record<ErrorCode, readonly [title: string, text: string]>> = {
  NOT_FOUND: [
    'This game is not here',
    'It was deleted, or it is private. If it is somebody else’s, ask them to share it.',
  ],
  KIND_NOT_SERVED: [
    'This game is switched off',
    'The server does not serve its rules now. It is kept until they return.',
  ],
  // An address that has been cut short or mistyped.
  INVALID_INPUT: ['This game is not here', 'Check that you have the whole link.'],
  SEALED,
  NOT_ALLOWED_IN_RANKED: SEALED,
};

/** Wraps the screen of one game. If the game cannot be shown, it says why and where to go instead. */
export function withErrorPage(screen: Screen): Screen {
  return async (visit, id = '', ...segments) => {
    try {
      return await screen(visit, id, ...segments);
    } catch (error) {
      const cause = error instanceof GridcadeError && CAUSES[error.code];
      if (!cause) throw error;
      const ways = row(
        cause === SEALED ? link('Go to the game', `#/game/${id}`, 'primary') : link('Menu', '#/', 'primary'),
        link('Saved games', '#/saved'),
        link('Live games', '#/live'),
      );
      return page(cause[0], null, h('p', { role: 'alert' }, cause[1]), ways);
    }
  };
}
