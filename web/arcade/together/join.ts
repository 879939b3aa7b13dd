import { type AnyGame, type ErrorCode, GridcadeError } from 'gridcade/client';
import { type Child, h } from '../dom.js';
import { messageOf } from '../shell/notices.js';
import type { Page, Visit } from '../shell/screen.js';
import { link, page, row } from '../shell/widgets.js';
import { nameField } from './name-field.js';
import './together.css';

/** A way into a game. */
interface Entrance {
  readonly intro: string;
  readonly field?: Child;
  readonly notFound: string;
  join(): Promise<AnyGame>;
}

/** Asks for the player's name, and for a room code unless the address has an invite. Then it takes a seat. */
export function joinScreen(visit: Visit, id?: string, invite = ''): Page {
  const { shell, signal } = visit;
  const entrance = id ? byInvite(visit, id, invite) : byCode(visit);
  const refusals: Partial<Record<ErrorCode, string>> = {
    NOT_FOUND: entrance.notFound,
    GAME_FULL: 'This game is full. Every seat was taken before you came.',
  };
  const name = nameField(shell);
  const refusal = h('p', { className: 'warning', role: 'alert' });
  const submit = h('button', { className: 'primary' }, 'Join');

  const onsubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    submit.disabled = true;
    refusal.textContent = '';
    try {
      await name.save();
      const game = await entrance.join();
      // Replaces the history entry, so that the history does not keep the invite.
      if (!signal.aborted) location.replace(`#/game/${game.id}`);
    } catch (error) {
      refusal.textContent = (error instanceof GridcadeError && refusals[error.code]) || messageOf(error);
      submit.disabled = false;
    }
  };
  return page(
    'Join a game',
    null,
    h('p', {}, entrance.intro),
    h(
      'form',
      { className: 'join-form', onsubmit },
      entrance.field,
      name.element,
      row(submit, link('Menu', '#/')),
      refusal,
    ),
  );
}

function byInvite({ shell }: Visit, id: string, invite: string): Entrance {
  return {
    intro: 'You are invited to play. The other players will see your name.',
    notFound: 'This invite does not work. Its game is gone, or the link was cut short. Ask for a new one.',
    join: () => shell.gridcade.api.joinGame({ id, input: { invite } }),
  };
}

function byCode({ shell }: Visit): Entrance {
  const code = h('input', {
    required: true,
    maxLength: 20,
    autocomplete: 'off',
    autocapitalize: 'characters',
    spellcheck: false,
  });
  return {
    intro: 'Type the six characters that your friend’s waiting room shows.',
    field: h('label', {}, 'Room code', code),
    notFound: 'No game is waiting under this code. Check it, or ask for a new one.',
    join: () => shell.gridcade.api.joinByCode({ input: { code: code.value } }),
  };
}
