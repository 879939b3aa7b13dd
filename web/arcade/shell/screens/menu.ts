import type { Cabinet } from '../../cabinet.js';
import { todaySection } from '../../daily/today.js';
import { h } from '../../dom.js';
import { cabinetOf } from '../cabinets.js';
import { demonstrate } from '../demos.js';
import { isTodaysDaily, titleOf, UNDECIDED } from '../games.js';
import { keep, onLeave, type Page, type Visit } from '../screen.js';
import { statusTextOf } from '../game-status.js';
import { apiLinks, link } from '../widgets.js';

export async function menuScreen(visit: Visit): Promise<Page> {
  const { shell, signal } = visit;
  const [{ items }, today] = await Promise.all([
    shell.gridcade.api.games({ status: [...UNDECIDED], first: 1 }, { signal }),
    todaySection(visit),
  ]);
  // Today's challenge has a button of its own.
  const latest = items.find((game) => !isTodaysDaily(game));
  const element = h(
    'div',
    { className: 'menu' },
    h(
      'header',
      {},
      h('h1', {}, 'Gridcade'),
      h('p', { className: 'muted' }, 'Play alone or together, saved as you go.'),
    ),
    shell.cabinets.some(({ kindInfo }) => kindInfo.seats.max > 1) && link('Join with a code', '#/join'),
    latest &&
      link(
        `Continue ${titleOf(latest)} · ${cabinetOf(latest.kind).summary(latest) || statusTextOf(latest)}`,
        `#/game/${latest.id}`,
      ),
    today,
    h('div', { className: 'machines' }, ...shell.cabinets.map((cabinet) => machine(visit, cabinet))),
    h('p', { className: 'muted' }, 'Build your own on the same API: ', ...apiLinks()),
  );
  return { title: 'Gridcade', element };
}

function machine(visit: Visit, cabinet: Cabinet): HTMLElement {
  const { kind, title, tagline } = cabinet;
  const scene = keep(visit, cabinet.scene({ backdrop: true }));
  // A server may serve many kinds, and each demo is a game on it.
  const sight = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    sight.disconnect();
    void demonstrate(kind, scene, visit.signal);
  });
  sight.observe(scene.element);
  onLeave(visit, () => sight.disconnect());
  const play = link('Play', `#/new/${kind}`, 'primary');
  play.ariaLabel = `Play ${title}`;
  const name = h('div', {}, h('h2', {}, title), h('p', { className: 'muted' }, tagline));
  return h(
    'article',
    { className: 'machine' },
    h('div', { className: 'screen', inert: true }, scene.element),
    h('div', { className: 'plate' }, name, play),
  );
}
