import type { AnyGame } from 'gridcade/client';
import type { KindInfo } from '../cabinet.js';
import { type Child, h } from '../dom.js';
import type { Visit } from '../shell/screen.js';
import { button, link, row, select } from '../shell/widgets.js';
import { nameField } from './name-field.js';
import { openGames } from './open-games.js';
import { enterMatch, host, type GameRequest, playBots } from './tables.js';
import { changePreferences, preferencesOf } from './preferences.js';
import { waitingMatches } from './waiting-matches.js';
import './together.css';

const CLOCKS = [
  ['', 'None; 1 min in a match'],
  ['15', '15 seconds'],
  ['60', '1 minute'],
  ['300', '5 minutes'],
  ['86400', '1 day'],
] as const;

/** The controls that start or join a game of several seats. `setup` returns the kind's own choices, or throws. */
export function togetherPanel(visit: Visit, kindInfo: KindInfo, setup = (): object => ({})): HTMLElement {
  const { shell, signal } = visit;
  const { gridcade } = shell;
  const { kind } = kindInfo;
  const seats = seatsChoice(kindInfo);
  const request = (): GameRequest => ({
    ...preferencesOf(kind),
    kind,
    seats: Number(seats.value),
    setup: setup(),
  });
  const name = nameField(shell);
  const enter = async (seat: () => Promise<AnyGame>): Promise<void> => {
    await name.save();
    const game = await seat();
    if (!signal.aborted) shell.play(game);
  };
  const match = async (wanted: GameRequest): Promise<void> => {
    await name.save();
    await enterMatch(visit, wanted);
  };

  return h(
    'section',
    { className: 'together', ariaLabel: 'Play together' },
    h('h2', {}, 'Play together'),
    row(
      name.element,
      seats.length > 1 && h('label', {}, 'Players', seats),
      kindInfo.pace === 'turn' && h('label', {}, 'Turn clock', clockChoice(kind)),
    ),
    h(
      'div',
      { className: 'together-ways' },
      way(
        button('Quick match', () => match(request()), 'primary'),
        option(kind, 'ranked', 'Ranked: in public, with the standard settings'),
      ),
      way(
        button('Invite a friend', () => enter(() => host(gridcade, request()))),
        option(kind, 'open', 'Open: in public, and anyone may join'),
      ),
      way(link('Join with a code', '#/join')),
      kindInfo.hasBot && way(button('Play against bots', () => enter(() => playBots(gridcade, request())))),
    ),
    waitingMatches(visit, kind, match),
    openGames(visit, kind, ({ id }) => enter(() => gridcade.api.joinGame({ id }))),
  );
}

function way(...children: Child[]): HTMLElement {
  return h('div', {}, ...children);
}

function seatsChoice({ kind, seats: { min, max } }: KindInfo): HTMLSelectElement {
  const least = Math.max(2, min);
  const counts = Array.from({ length: max - least + 1 }, (_, index) => String(least + index));
  const options = counts.map((count) => [count, count] as const);
  return select('Players', options, String(preferencesOf(kind).seats), (count) =>
    changePreferences(kind, { seats: Number(count) }),
  );
}

function clockChoice(kind: string): HTMLSelectElement {
  return select<string>('Turn clock', CLOCKS, String(preferencesOf(kind).turnSeconds), (seconds) =>
    changePreferences(kind, { turnSeconds: Number(seconds) || undefined }),
  );
}

function option(kind: string, name: 'ranked' | 'open', label: string): HTMLElement {
  const box = h('input', { type: 'checkbox', checked: preferencesOf(kind)[name] === true });
  box.onchange = () => changePreferences(kind, { [name]: box.checked });
  return h('label', { className: 'muted' }, box, label);
}
