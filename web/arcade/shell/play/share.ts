import { h } from '../../dom.js';
import { stillRunningWarning } from '../../together/leaving.js';
import { ask } from '../dialogs.js';
import { button, row } from '../widgets.js';
import { linkToCopy } from './link-to-copy.js';
import type { GameSession } from './game-session.js';

/** Shows the link that watches the game, once that is public. */
export async function share(session: GameSession): Promise<void> {
  await session.pause();
  await session.refresh();
  if (session.game.visibility !== 'public') {
    if (!session.isHost) {
      session.shell.say('The game’s host has made it private.');
      return;
    }
    if (!(await mayPublish(session))) return;
    await session.update({ visibility: 'public' });
  }

  const address = linkToCopy('Link to watch', location.href);
  const makePrivate = async (): Promise<void> => {
    await session.update({ visibility: 'private' });
    address.closest('dialog')?.close();
    session.shell.say('The game is private again.');
  };
  await ask(
    { title: 'Share this game' },
    h('p', {}, 'The game is public: anyone can watch it at this link.'),
    stillRunningWarning(session),
    address,
    session.isHost && !session.game.ranked && row(button('Make private', makePrivate)),
  );
}

function mayPublish(session: GameSession): Promise<boolean> {
  const names = session.isShared ? 'the names of its players' : 'your name';
  return ask(
    { title: 'Make this game public?', confirm: 'Make public' },
    h('p', {}, `Anyone will be able to watch it, find it among the live games, and see ${names}.`),
    stillRunningWarning(session),
  );
}
