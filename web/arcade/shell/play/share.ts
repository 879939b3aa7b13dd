import { h } from '../../dom.js';
import { ask } from '../dialogs.js';
import { button, row } from '../widgets.js';
import type { Sitting } from './sitting.js';

/** Makes the game public, and shows the link that watches it. */
export async function share(sitting: Sitting): Promise<void> {
  await sitting.pause();
  if (sitting.isMine && sitting.game.visibility !== 'public') await sitting.update({ visibility: 'public' });

  const address = h('input', { value: location.href, readOnly: true, ariaLabel: 'Link to watch' });
  address.onfocus = () => address.select();
  const outcome = h('span', { className: 'muted', role: 'status' });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(address.value);
      outcome.textContent = 'Copied.';
    } catch {
      // There is no clipboard on plain HTTP, other than on localhost.
      address.focus();
      outcome.textContent = 'Copy the selected link.';
    }
  };
  const makePrivate = async (): Promise<void> => {
    await sitting.update({ visibility: 'private' });
    address.closest('dialog')?.close();
    sitting.shell.say('The game is private again.');
  };
  await ask(
    { title: 'Share this game' },
    h('p', {}, 'The game is public: anyone can watch it at this link, or find it among the live games.'),
    address,
    row(
      outcome,
      sitting.isMine && !sitting.game.ranked && button('Make private', makePrivate),
      button('Copy link', copy, 'primary'),
    ),
  );
}
