import type { AnyGame } from 'gridcade/client';
import type { UnsavedMoves } from '../../cabinet.js';
import { h } from '../../dom.js';
import { cabinetOf } from '../cabinets.js';
import { counted } from '../counted.js';
import { ask } from '../dialogs.js';
import { isOver, isSealed, isTodaysDaily, titleOf } from '../games.js';
import { say } from '../notices.js';
import { pagedList } from '../paged-list.js';
import { replayOpener } from '../replay/files.js';
import type { Page, Shell, Visit } from '../screen.js';
import { opponentsOf, statusTextOf } from '../game-status.js';
import { exactlyWhen } from '../when.js';
import { about, button, link, page, row } from '../widgets.js';

export async function savedScreen({ shell, signal }: Visit): Promise<Page> {
  const { api } = shell.gridcade;
  // Taken before the list, which may lack moves that are saved while it loads.
  const unsaved = shell.cabinets.flatMap((cabinet) => cabinet.sendUnsaved?.(shell) ?? []);
  const list = await pagedList({
    load: (after) => api.games({ after }, { signal }),
    entry: (game) =>
      entry(
        shell,
        game,
        unsaved.find(({ gameId }) => gameId === game.id),
      ),
    empty: 'Nothing yet. Every game you start is saved here as you play.',
  });
  const status = h('div');
  return page(
    'Saved games',
    row(replayOpener(api, status), link('New game', '#/')),
    h('div', {}, status, list),
  );
}

function entry(shell: Shell, listed: AnyGame, unsaved: UnsavedMoves | undefined): HTMLLIElement {
  const { api } = shell.gridcade;
  const { id } = listed;
  let game = listed;

  const rename = async (): Promise<void> => {
    const name = h('input', { value: titleOf(game), required: true, ariaLabel: 'Name' });
    name.onfocus = () => name.select();
    if (!(await ask({ title: 'Rename this game', confirm: 'Rename' }, name))) return;
    show(await api.updateGame({ id, input: { name: name.value } }));
  };
  const remove = async (): Promise<void> => {
    if (!(await ask({ title: `Delete ${titleOf(game)}?`, confirm: 'Delete' }, h('p', {}, lossOf(game)))))
      return;
    await api.deleteGame({ id });
    const neighbour = element.nextElementSibling ?? element.previousElementSibling;
    element.remove();
    (neighbour?.querySelector('a') ?? document.querySelector('h1'))?.focus();
    say(`Deleted ${titleOf(game)}.`);
  };

  const resume = link('Continue', `#/game/${id}`, 'primary');
  const replay = link('Replay', `#/replay/${id}`);
  const show = (latest: AnyGame): void => {
    game = latest;
    element.firstElementChild?.replaceWith(describe(game, unsaved?.stepCount ?? 0));
    resume.hidden = isOver(game);
    replay.hidden = isSealed(game);
  };

  const isHost = game.player.id === shell.player.id;
  const actions = row(resume, replay, isHost && button('Rename', rename), button('Delete', remove));
  const element = h('li', {}, h('span'), actions);
  show(game);
  // If this fails, the entry still says that moves are missing from it.
  unsaved
    ?.settled()
    .then(async () => show(await api.game({ id })))
    .catch(() => undefined);
  return element;
}

function lossOf(game: AnyGame): string {
  if (game.seats.filter(({ player }) => player).length > 1)
    return `${isOver(game) || game.status === 'waiting' ? 'You give up your seat' : 'You forfeit it'}, and the other players keep the game.`;
  if (isTodaysDaily(game)) return 'It is your one attempt at today’s challenge, and you get no other.';
  const hasPlace = game.ranked && game.seats.length === 1;
  return `Its replay${hasPlace ? ' and its place on the leaderboard go' : ' goes'} with it.`;
}

function describe(game: AnyGame, unsavedMoves: number): HTMLElement {
  const cabinet = cabinetOf(game.kind);
  return about(
    titleOf(game),
    game.name !== null && cabinet.title,
    opponentsOf(game),
    cabinet.summary(game),
    statusTextOf(game),
    unsavedMoves > 0 && `${counted(unsavedMoves, 'move')} not saved yet`,
    game.ranked ? 'ranked' : game.visibility === 'public' && 'public',
    `begun ${exactlyWhen(game.createdAt)}`,
  );
}
