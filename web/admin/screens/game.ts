import { applyChanges } from '../../../src/domain/game/definition/board.js';
import { isOver } from '../../../src/domain/game/game-record.js';
import type { Moment } from '../../arcade/cabinet.js';
import { h } from '../../arcade/dom.js';
import { ask } from '../../arcade/shell/dialogs.js';
import { messageOf, say } from '../../arcade/shell/notices.js';
import type { Page } from '../../arcade/shell/screen.js';
import { when } from '../../arcade/shell/when.js';
import { button, page, row } from '../../arcade/shell/widgets.js';
import { download, type Frame, framesOf, type Game, get, path, send } from '../api.js';
import { about, badge, code, line, linkTo, named, type Visit } from '../parts.js';
import { sceneOf } from '../picture.js';

export async function gameScreen({ id, signal, reload }: Visit): Promise<Page> {
  const route = path`games/${id}`;
  const game = await get<Game>(route, { signal });
  const scene = await sceneOf(game.kind);
  if (signal.aborted) scene.dispose();
  signal.addEventListener('abort', () => scene.dispose());

  const status = badge(game.status);
  const seats = h('ul', { className: 'entries' });
  const trouble = h('div', { className: 'row alarm', role: 'alert' });
  let [board, shownSeats]: [readonly string[], string] = [game.board, ''];
  const show = (frame: Omit<Frame, 'gameId'>): void => {
    board = frame.board ?? applyChanges(board, frame.changes);
    scene.show({ ...frame, board, jump: frame.board !== null } as unknown as Moment);
    status.textContent = frame.status;
    // Links that were replaced with every frame could not be clicked.
    if (shownSeats !== (shownSeats = JSON.stringify(frame.seats)))
      seats.replaceChildren(...frame.seats.map(seatOf));
  };
  const watch = async (): Promise<void> => {
    for await (const frame of framesOf(id, signal)) show(frame);
    // A game that has just ended may now have a result.
    if (game.ranked) reload();
  };
  show({ ...game, changes: [], events: [] });
  if (!isOver(game.status))
    watch().catch((error: unknown) =>
      trouble.replaceChildren(messageOf(error), button('Watch again', reload)),
    );

  const strike = async (): Promise<void> => {
    const effect =
      game.seats.length > 1
        ? ['Each player’s rating loses what this match added, or regains what it took.']
        : [
            'It comes off every leaderboard, and the next best of ',
            named(game.player.name),
            ' takes its place.',
          ];
    const warning = h('p', {}, ...effect, ' This cannot be undone.');
    if (!(await ask({ title: 'Strike this result?', confirm: 'Strike' }, warning))) return;
    await send('DELETE', `${route}/result`);
    say('Struck.');
    reload();
  };

  return page(
    game.name ?? game.kind,
    row(game.struck && badge('struck', true), status),
    line(
      game.kind,
      game.ranked && 'ranked',
      game.visibility,
      `${game.clock} clock`,
      when(game.createdAt),
      code(id),
    ),
    row(
      button('Download replay', () => download(`${route}/replay`, `${game.kind}-${id}.json`)),
      game.hasResult && button('Strike result', strike, 'danger'),
    ),
    h('div', { className: 'picture screen' }, scene.element),
    trouble,
    seats,
  );
}

function seatOf({ seat, player, bot, left, score, outcome }: Frame['seats'][number]): HTMLElement {
  const who = player ? linkTo('player', player.id, named(player.name)) : bot ? 'A bot' : 'Nobody';
  return h(
    'li',
    {},
    about(
      who,
      `Seat ${seat}`,
      score !== null && `score ${score.toLocaleString()}`,
      left && 'forfeited',
      outcome,
    ),
  );
}
