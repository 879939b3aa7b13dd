import { h } from '../../dom.js';
import { changeSetting, type Settings, settings } from '../../settings.js';
import { accountRows } from '../account.js';
import type { Page, Shell, Visit } from '../screen.js';
import { codeEntry, codeOffer } from '../transfer.js';
import { about, page } from '../widgets.js';

export function settingsScreen(visit: Visit): Page {
  const { shell } = visit;
  const options = h(
    'ul',
    { className: 'entries' },
    toggle(visit, 'music', 'Music', 'A tune for the menu and for each game.'),
    toggle(visit, 'effects', 'Sound effects', 'Chomps, captures and pushes.'),
    toggle(
      visit,
      'ghostTargets',
      'Ghost targets',
      'In Pac-Man, mark the tile that each ghost is heading for.',
    ),
    h('li', {}, about('Your name', 'Shown with your public games and on leaderboards.'), nameForm(shell)),
    codeOffer(visit),
    codeEntry(shell),
    ...accountRows(shell),
  );
  return page('Settings', null, options);
}

function toggle({ signal }: Visit, name: keyof Settings, label: string, hint: string): HTMLLIElement {
  const box = h('input', { type: 'checkbox', checked: settings[name] });
  box.onchange = () => changeSetting(name, box.checked);
  addEventListener('storage', () => (box.checked = settings[name]), { signal });
  return h('li', {}, h('label', { className: 'option' }, about(label, hint), box));
}

function nameForm(shell: Shell): HTMLFormElement {
  const name = h('input', { value: shell.player.name, required: true, ariaLabel: 'Your name' });
  const onsubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    try {
      shell.player = await shell.gridcade.api.updateMe({ input: { name: name.value } });
      shell.say(`You are now ${shell.player.name}.`);
    } catch (error) {
      shell.fail(error);
    }
  };
  return h('form', { className: 'row', onsubmit }, name, h('button', {}, 'Save'));
}
