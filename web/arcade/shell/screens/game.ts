import { h } from '../../dom.js';
import { alerts } from '../../together/alerts.js';
import { nextGame } from '../../together/next-game.js';
import { seatStrip } from '../../together/seat-strip.js';
import { waitingRoom } from '../../together/waiting-room.js';
import { cabinetOf } from '../cabinets.js';
import { isTodaysDaily, stillOf, titleOf } from '../games.js';
import { withMessages } from '../play/overlay.js';
import { GameSession } from '../play/game-session.js';
import { toolbar } from '../play/toolbar.js';
import { keep, onLeave, type Page, type Visit } from '../screen.js';
import { stage } from '../stage.js';
import { watchOn, watchOptionsFor } from '../watching.js';

const PAUSE_KEYS = ['p', 'P', 'Escape'];

/** Plays a game in which the player has a seat, and watches any other. */
export async function gameScreen(visit: Visit, id = ''): Promise<Page> {
  const { shell, signal } = visit;
  const game = await shell.gridcade.api.game({ id }, { signal });
  const cabinet = cabinetOf(game.kind);
  // This includes a waiting game, which may then begin at once.
  const options = await watchOptionsFor(game);
  if (game.status === 'waiting') return waitingRoom(visit, game);
  const scene = keep(visit, cabinet.scene({ backdrop: false }));
  scene.show(stillOf(game));
  const session = new GameSession(visit, game, watchOn(scene, shell.gridcade, game, options));

  // A stepped game belongs to the program that steps it.
  const isPlayable = session.isSeated && game.clock !== 'stepped';
  const controls = isPlayable
    ? keep(visit, await cabinet.controls(shell, game, session.live, scene))
    : undefined;
  if (session.canPause) listenForPauses(visit, session);
  if (session.isShared) {
    sayThatItGoesOn(visit, session);
    const report = alerts.follow(visit);
    session.observe(() => report(session.game));
  }
  if (game.daily && session.isPlaying && !isTodaysDaily(game))
    shell.say('This challenge’s day is over, so the game no longer counts.');
  // Nobody needs to get ready for the autopilot.
  if (game.autopilot && game.pauseReason === 'new') await session.resume();

  const title = isPlayable ? titleOf(game) : `Watching ${game.player.name} · ${titleOf(game)}`;
  const seats = session.isShared && seatStrip(visit, session);
  const next = session.isShared && nextGame(visit, session);
  const screen = [h('div', { className: 'playfield' }, seats, ...withMessages(session, scene.element, next))];
  const element = stage({ title, tools: toolbar(session), screen, side: controls?.element });
  return { title, element, tune: game.kind };
}

function listenForPauses(visit: Visit, session: GameSession): void {
  const { shell, signal } = visit;
  const onKey = (event: KeyboardEvent): void => {
    if (isPauseKey(event)) session.togglePause().catch((error: unknown) => shell.fail(error));
  };
  // Pause, so that no life is lost unseen. If this fails, the server pauses a game that nobody watches.
  const stepAway = (): void => {
    if (!session.game.autopilot) session.pause().catch(() => undefined);
  };
  addEventListener('keydown', onKey, { signal });
  document.addEventListener('visibilitychange', () => document.hidden && stepAway(), { signal });
  onLeave(visit, stepAway);
}

function sayThatItGoesOn(visit: Visit, session: GameSession): void {
  const { shell, signal } = visit;
  const onKey = (event: KeyboardEvent): void => {
    if (isPauseKey(event) && session.isUnstoppable) shell.say('A game of several players cannot be paused.');
  };
  addEventListener('keydown', onKey, { signal });
  onLeave(visit, () => {
    if (session.isUnstoppable) shell.say('The game goes on without you. It is under Saved.');
  });
}

function isPauseKey({ key, repeat, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  const isTyped = target instanceof Element && target.matches('input:not([type=checkbox]), textarea, select');
  return PAUSE_KEYS.includes(key) && !repeat && !ctrlKey && !metaKey && !isTyped;
}
