import type { PacmanEvent } from 'gridcade/client';
import type { Cabinet } from '../cabinet.js';
import { h } from '../dom.js';
import { DIRECTIONS, realtimeControls } from '../realtime/controls.js';
import { realtimeLobby } from '../realtime/lobby.js';
import { realtimeScene, soundsOfEvents } from '../realtime/scene.js';
import { changeSetting, settings } from '../settings.js';
import { pointsOf } from './actors.js';
import { instructions } from './instructions.js';
import { TILE } from './maze.js';
import { PacmanPainter } from './painter.js';
import { pacmanPanel } from './panel.js';

/** Later levels all play like this one. */
const LAST_DISTINCT_LEVEL = 21;

export const pacman: Cabinet<'pacman'> = {
  kind: 'pacman',
  title: 'Pac-Man',
  tagline: 'Clear the maze, one step ahead of four ghosts.',
  instructions,

  synced: {
    loadRules: () => import('./rules.js'),
    pointsOf,
    maxEasedDistance: 4 * TILE,
    heldSteer: ({ pacman }) => pacman.heldDirection,
  },

  scene: ({ backdrop }) =>
    realtimeScene<'pacman'>({
      label: 'The Pac-Man maze',
      backdrop,
      painter: new PacmanPainter(),
      panel: pacmanPanel,
      sounds: soundsOfEvents<PacmanEvent['type']>({
        dot_eaten: 'dot',
        energizer_eaten: 'energizer',
        ghost_eaten: 'ghost',
        fruit_eaten: 'fruit',
        extra_life: 'extraLife',
        life_lost: 'death',
        level_cleared: 'cleared',
        game_over: 'gameOver',
      }),
    }),

  controls: (arcade, _game, live, scene) =>
    realtimeControls(arcade, live, scene, { steers: DIRECTIONS, extra: targetsSwitch() }),

  lobby: (arcade) =>
    realtimeLobby(arcade, {
      round: 'Level',
      rounds: LAST_DISTINCT_LEVEL,
      create: ({ start, ...choice }) =>
        arcade.gridcade.api.createPacmanGame({ input: { ...choice, startLevel: start } }),
    }),

  livesOf: ({ lives }) => lives,
  demoSetup: { lastLevel: 3 },

  summary: ({ state }) => `Level ${state.level} · ${state.score.toLocaleString('en')} points`,
};

function targetsSwitch(): HTMLElement {
  const box = h('input', { type: 'checkbox', checked: settings.ghostTargets });
  box.onchange = () => changeSetting('ghostTargets', box.checked);
  return h('label', {}, box, 'Show where the ghosts aim');
}
