import { STATUSES } from '../../../src/domain/game/game-record.js';
import { h } from '../../arcade/dom.js';
import type { Page } from '../../arcade/shell/screen.js';
import { when } from '../../arcade/shell/when.js';
import { page, row, select } from '../../arcade/shell/widgets.js';
import { get, type Status } from '../api.js';
import { about, badge, changeQuery, linkTo, listOf, named, type Visit } from '../parts.js';

export async function gamesScreen(visit: Visit): Promise<Page> {
  const { kinds } = await get<Status>('status', { signal: visit.signal });
  const chosen = (name: string): string => visit.query.get(name) ?? '';
  const filter = (name: string, values: readonly string[]): HTMLElement =>
    select(name, [['', `Any ${name}`], ...values.map((it) => [it, it] as const)], chosen(name), (value) =>
      changeQuery(visit, name, value),
    );
  const field = h('input', {
    type: 'search',
    ariaLabel: 'Game id',
    placeholder: 'A game’s id',
    required: true,
  });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    location.hash = `#/game/${encodeURIComponent(field.value.trim())}`;
  };
  return page(
    'Games',
    row(filter('kind', kinds), filter('status', STATUSES)),
    h('form', { className: 'row', onsubmit }, field, h('button', {}, 'Open')),
    await gameList(visit, { kind: chosen('kind'), status: chosen('status') }),
  );
}

export function gameList(visit: Visit, query: Readonly<Record<string, string>>): Promise<HTMLElement> {
  return listOf('games', query, visit, 'No games found.', (game) => {
    const score = game.seats.length === 1 ? (game.seats[0]?.score ?? null) : null;
    return [
      about(
        linkTo('game', game.id, named(game.name ?? game.kind)),
        game.name !== null && game.kind,
        ...game.seats.map(({ player }) => player && linkTo('player', player.id, named(player.name))),
        game.seats.length > 1 && `${game.seats.length} seats`,
        score !== null && `score ${score.toLocaleString()}`,
        game.ranked ? 'ranked' : game.visibility,
        when(game.updatedAt),
      ),
      game.hasResult && badge('has a result'),
      game.struck && badge('struck', true),
      badge(game.status),
    ];
  });
}
