import { reducedMotion } from '../../settings.js';
import { cabinetOf } from '../cabinets.js';
import { isOver, isSealed, titleOf } from '../games.js';
import { fail } from '../notices.js';
import { downloadReplay } from '../replay/files.js';
import { Playback } from '../replay/playback.js';
import { ReplayFrames } from '../replay/replay-frames.js';
import { forkAsShown } from '../replay/take-over.js';
import { transport } from '../replay/transport.js';
import { revisit } from '../router.js';
import { keep, onLeave, type Page, type Visit } from '../screen.js';
import { stage } from '../stage.js';
import { button, link, row } from '../widgets.js';

export async function replayScreen(visit: Visit, id = ''): Promise<Page> {
  const { shell, signal } = visit;
  const { api } = shell.gridcade;
  const game = await api.game({ id }, { signal });
  const cabinet = cabinetOf(game.kind);
  const frames = await ReplayFrames.of(shell.gridcade, game, signal);
  const scene = keep(visit, cabinet.scene({ backdrop: false }));
  scene.introduce?.(game);
  const playback = new Playback(frames, scene);

  const takeOver = async (): Promise<void> => {
    playback.pause();
    const forked = await forkAsShown(shell.gridcade, game, frames, playback.frame);
    if (forked) {
      shell.play(forked);
      return;
    }
    shell.say('Those moves were taken back meanwhile. This is the game as it is now.');
    if (!signal.aborted) revisit();
  };
  const playOn = button('Play from here', takeOver, 'primary');
  playback.observe(() => (playOn.disabled = isOver(game) && playback.frame === frames.last));
  // In a fork, bots take the other seats.
  const canFork = !isSealed(game) && (game.seats.length === 1 || cabinet.kindInfo.hasBot);
  const foot = transport(playback, canFork && playOn);

  await playback.seek(0);
  if (!reducedMotion.matches) playback.play().catch(fail);
  onLeave(visit, () => playback.pause());

  const title = `Replay · ${game.player.name} · ${titleOf(game)}`;
  const tools = row(
    link('Go to the game', `#/game/${game.id}`),
    !isSealed(game) && button('Download', () => downloadReplay(api, game)),
  );
  return { title, element: stage({ title, tools, screen: [scene.element], foot }), tune: game.kind };
}
