import { h } from '../../dom.js';
import { togetherPanel } from '../../together/panel.js';
import { cabinetOf } from '../cabinets.js';
import { keep, type Page, type Visit } from '../screen.js';
import { link, page } from '../widgets.js';

export function lobbyScreen(visit: Visit, kind = ''): Page {
  const cabinet = cabinetOf(kind);
  const { element: lobby, setup } = keep(visit, cabinet.lobby(visit.shell));
  const together = cabinet.kindInfo.seats.max > 1 && togetherPanel(visit, cabinet.kindInfo, setup);
  const isLong = cabinet.hasLongLobby === true;
  const help = h(
    'details',
    { className: 'help', open: !isLong },
    h('summary', {}, 'How to play'),
    cabinet.instructions(),
  );
  return page(
    cabinet.title,
    link('Leaderboard', `#/leaderboard/${kind}`),
    ...(isLong ? [help, lobby, together] : [lobby, together, help]),
  );
}
