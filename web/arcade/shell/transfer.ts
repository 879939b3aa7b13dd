import { type Gridcade, GridcadeError } from 'gridcade/client';
import { h } from '../dom.js';
import { ask } from './dialogs.js';
import { onLeave, type Shell, type Visit } from './screen.js';
import { about, button, row } from './widgets.js';
import './transfer.css';

const CODE_LIFE_MS = 10 * 60_000;

/** Shows a transfer code on the device that has the guest. */
export function codeOffer(visit: Visit): HTMLElement {
  const shown = h('output', { className: 'code', ariaLabel: 'Your code' });
  let expiry: ReturnType<typeof setTimeout> | undefined;
  onLeave(visit, () => clearTimeout(expiry));
  const offer = async (): Promise<void> => {
    shown.value = (await visit.shell.gridcade.api.createTransfer()).code;
    clearTimeout(expiry);
    // This does not use `expiresAt`, since this device's clock may be wrong.
    expiry = setTimeout(() => (shown.value = 'Expired'), CODE_LIFE_MS);
  };
  const hint = 'Enter a code in its Settings. The code is good once, for 10 minutes: show it to nobody else.';
  return h('li', {}, about('Play on another device', hint), row(shown, button('Get a code', offer)));
}

/** Takes the transfer code on the other device. */
export function codeEntry(shell: Shell): HTMLElement {
  const code = h('input', {
    required: true,
    ariaLabel: 'Code from your other device',
    placeholder: 'XXXXX-XXXXX',
    autocomplete: 'off',
    autocapitalize: 'characters',
    spellcheck: false,
  });
  const submit = button('Carry on', async () => code.reportValidity() && takeOver(shell, code.value));
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    submit.click();
  };
  return h(
    'li',
    {},
    about('Carry on from another device', 'This browser becomes the player whose code you enter.'),
    h('form', { className: 'row', onsubmit }, code, submit),
  );
}

async function takeOver(shell: Shell, code: string): Promise<void> {
  const { gridcade } = shell;
  // Confirm first, since a code is used up once it has been tried.
  if (!(await mayGiveUpGuest(shell))) return;
  const { player, token } = await gridcade.api.redeemTransfer({ input: { code } }).catch((error: unknown) => {
    if (!(error instanceof GridcadeError && error.code === 'NOT_FOUND')) throw error;
    throw new Error('This code is wrong, used or too old. Get a new one on your other device.');
  });
  gridcade.useToken(token);
  shell.player = player;
  shell.say(`You are now ${player.name}.`);
  location.assign('#/saved');
}

async function mayGiveUpGuest({ gridcade, player }: Shell): Promise<boolean> {
  if (!(await hasAnythingToLose(gridcade))) return true;
  return ask(
    { title: `Give up ${player.name}?`, confirm: 'Give up this player' },
    h(
      'p',
      {},
      `In this browser you are ${player.name}, who has saved games, levels or records. They do not come along.`,
    ),
    h('p', {}, 'To keep a way back to them, cancel, get a code here, and enter it on another device first.'),
  );
}

/** Records, ratings and streaks outlive their games, and only the export lists them all. With no games it is short. */
async function hasAnythingToLose(gridcade: Gridcade): Promise<boolean> {
  if ((await gridcade.api.games({ first: 1 })).items.length > 0) return true;
  const stored = (await new Response(await gridcade.export()).json()) as Record<string, unknown>;
  return Object.entries(stored).some(
    ([name, list]) => name !== 'idempotencyKeys' && Array.isArray(list) && list.length > 0,
  );
}
