import type { XonixEvent } from 'gridcade/client';
import type { Cabinet } from '../cabinet.js';
import { DIRECTIONS, realtimeControls } from '../realtime/controls.js';
import { realtimeLobby } from '../realtime/lobby.js';
import { realtimeScene, soundsOfEvents } from '../realtime/scene.js';
import { instructions } from './instructions.js';
import { pointsOf, XonixPainter } from './painter.js';
import { xonixPanel } from './panel.js';
import { oneTurnPerStep } from './turns.js';

const STANDARD_STAGES = 10;

export const xonix: Cabinet<'xonix'> = {
  kind: 'xonix',
  title: 'Xonix',
  tagline: 'Fence off the field before anything cuts your trail.',
  instructions,

  synced: {
    loadRules: () => import('./rules.js'),
    pointsOf,
    maxEasedDistance: 4,
    heldSteer: ({ player }) => player.direction,
  },

  scene: ({ backdrop }) =>
    realtimeScene<'xonix'>({
      label: 'The Xonix field',
      backdrop,
      painter: new XonixPainter(),
      panel: xonixPanel,
      sounds: soundsOfEvents<XonixEvent['type']>({
        area_captured: 'capture',
        gift_appeared: 'giftAppeared',
        gift_collected: 'gift',
        enemy_killed: 'kill',
        life_lost: 'death',
        stage_cleared: 'cleared',
        game_over: 'gameOver',
      }),
    }),

  controls: (arcade, _game, live, scene) =>
    realtimeControls(arcade, live, scene, {
      steers: [...DIRECTIONS, 'none'],
      pace: (send, signal) => oneTurnPerStep(live, send, signal),
    }),

  lobby: (arcade) =>
    realtimeLobby(arcade, {
      round: 'Stage',
      rounds: STANDARD_STAGES,
      create: ({ start, ...choice }) =>
        arcade.gridcade.api.createXonixGame({ input: { ...choice, startStage: start } }),
    }),

  livesOf: ({ lives }) => lives,

  summary: ({ state }) =>
    `Stage ${state.stage} of ${state.stageCount} · ${state.score.toLocaleString('en')} points`,
};
