import type { Cabinet } from '../cabinet.js';
import { DIRECTIONS, realtimeControls } from '../realtime/controls.js';
import { realtimeScene } from '../realtime/scene.js';
import { durationText } from '../shell/when.js';
import { turfDemo } from './demo.js';
import { instructions } from './instructions.js';
import { turfLobby } from './lobby.js';
import { TurfPainter } from './painter.js';
import { turfPanel } from './panel.js';
import { placeOf, pointsOf, shareOf, type Turf } from './riders.js';
import { sounds } from './sounds.js';

export const turf: Cabinet<Turf> = {
  kind: 'turf',
  title: 'Turf',
  tagline: 'Up to eight riders, and only so much land.',
  instructions,

  synced: { loadRules: () => import('./rules.js'), pointsOf, maxEasedDistance: 6 },

  scene: ({ backdrop }) =>
    realtimeScene<Turf>({
      label: 'The Turf field',
      backdrop,
      painter: new TurfPainter(),
      panel: turfPanel,
      sounds,
    }),

  controls: (arcade, _game, live, scene) => realtimeControls(arcade, live, scene, { steers: DIRECTIONS }),

  lobby: turfLobby,
  demo: turfDemo,

  describeSetup: ({ seconds }) => `lasts ${durationText(seconds)}`,

  summary({ state, seats, mySeat }) {
    const { riders } = state;
    const mine = riders[mySeat ?? -1];
    return mine && mySeat !== null
      ? `Place ${placeOf({ state, seats }, mySeat)} of ${riders.length} · ${shareOf(mine.land)} of the land`
      : `${riders.length} riders · the leader has ${shareOf(Math.max(...riders.map(({ land }) => land)))}`;
  },
};
