import { type AnyGame, ease, type Gridcade, type LiveGameOf, type WatchOptions } from 'gridcade/client';
import '../../shared/without-eval.js';
import type { Scene } from '../cabinet.js';
import { cabinetOf } from './cabinets.js';
import { loadPastEvents } from './event-log.js';
import { momentOf, stillOf } from './games.js';
import { measureClock } from './server-time.js';

/** The frame rate of a game that is not synced. */
const FRAMES_A_SECOND = 60;

/** Loads the rules of a game that can be synced. If that fails, such as after an upgrade, the game follows frames. */
export async function watchOptionsFor({ kind, clock }: AnyGame): Promise<WatchOptions> {
  const loading = clock === 'realtime' ? cabinetOf(kind).synced?.loadRules() : undefined;
  const loaded = await loading?.catch(() => undefined);
  return { rules: loaded?.rules, rate: FRAMES_A_SECOND };
}

/** Shows a game on a scene until the live game is closed. */
export function watchOn(scene: Scene, gridcade: Gridcade, game: AnyGame, options: WatchOptions): LiveGameOf {
  const live = gridcade.watch(game, options);
  scene.introduce?.(game);
  // Only a turn game has deadlines.
  if (game.clock === 'turn') void measureClock();
  const { pointsOf, maxEasedDistance } = cabinetOf(game.kind).synced ?? {};
  const eased = pointsOf && ease(live, pointsOf, { maxDistance: maxEasedDistance });
  let shown = stillOf(game);
  if (cabinetOf(game.kind).showsLog)
    loadPastEvents(gridcade, live, (past) => scene.show({ ...shown, events: [], jump: true, past }));
  live.on('frame', (frame) => {
    // Easing goes by ticks, so in a game that stands still it would never end.
    const points = frame.status === 'playing' ? eased?.() : undefined;
    const confirmedTick =
      frame.status === 'playing' && frame.mySeat !== null ? live.confirmed.tick : undefined;
    scene.show((shown = { ...momentOf(frame, live.board), points, confirmedTick }));
  });
  return live;
}
