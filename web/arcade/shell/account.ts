import type { Gridcade } from 'gridcade/client';
import { h } from '../dom.js';
import { ask } from './dialogs.js';
import { say } from './notices.js';
import { saveFile } from './save-file.js';
import type { Shell } from './screen.js';
import { about, button } from './widgets.js';

/** The rows of Settings that act on the player as a whole. */
export function accountRows(shell: Shell): HTMLElement[] {
  return [
    h(
      'li',
      {},
      about('Other devices', 'Only this browser stays signed in as you.'),
      button('Sign out others', () => signOutOthers(shell)),
    ),
    h(
      'li',
      {},
      about('Your data', 'One file with all that the server stores about you.'),
      exportButton(shell.gridcade),
    ),
    h(
      'li',
      {},
      about('Start afresh', 'Deletes your games, levels, records and ratings.'),
      button('Delete my player', () => deletePlayer(shell), 'danger'),
    ),
  ];
}

export function exportButton(gridcade: Gridcade): HTMLElement {
  return button('Download my data', async () => {
    saveFile('gridcade-player.json', await new Response(await gridcade.export()).blob());
  });
}

async function signOutOthers({ gridcade }: Shell): Promise<void> {
  const effect = h('p', {}, 'Each of them will need a new code from here to carry on as you.');
  if (!(await ask({ title: 'Sign out your other devices?', confirm: 'Sign them out' }, effect))) return;
  gridcade.useToken((await gridcade.api.rotateToken()).token);
  say('Your other devices are signed out.');
}

async function deletePlayer({ gridcade, player }: Shell): Promise<void> {
  const effect = h(
    'p',
    {},
    'Your games, levels, records and ratings are deleted on every device, and you leave any game with others. This cannot be undone.',
  );
  if (!(await ask({ title: `Delete ${player.name}?`, confirm: 'Delete for good' }, effect))) return;
  await gridcade.api.deleteMe();
  // With no token, the page starts again as a new guest.
  gridcade.useToken('');
  location.reload();
}
