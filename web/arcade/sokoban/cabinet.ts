import type { Cabinet } from '../cabinet.js';
import { type Child, h } from '../dom.js';
import { boardLink, levelBoards } from './boards.js';
import { demoSetup, solveDemo } from './demo.js';
import { Lobby } from './lobby.js';
import { Outbox } from './outbox.js';
import { SokobanScene } from './scene.js';
import { effort, levelName } from './words.js';
import './sokoban.css';

function instructions(): HTMLElement {
  const key = (name: string): HTMLElement => h('kbd', {}, name);
  const item = (...words: Child[]): HTMLElement => h('li', {}, ...words);
  return h(
    'div',
    {},
    h('p', {}, 'Push every box onto a green goal. You can push one box at a time, and never pull.'),
    h(
      'ul',
      {},
      item('Step with the arrow keys or ', key('WASD'), ', or swipe.'),
      item('Click or tap a square to walk there.'),
      item('Drag a box to a square, or choose the box and then the square, to push it there.'),
      item(
        key('Z'),
        ' undoes, ',
        key('Y'),
        ' redoes, ',
        key('R'),
        ' restarts and ',
        key('H'),
        ' gives a hint.',
      ),
      item(
        'Pinch, scroll or press ',
        key('+'),
        ' and ',
        key('−'),
        ' to zoom a large level, and ',
        key('0'),
        ' to see it whole. Zoomed in, drag or hold ',
        key('Shift'),
        ' with the arrow keys to look around.',
      ),
      item('Drop a level file on the level picker to import it.'),
    ),
  );
}

export const sokoban: Cabinet<'sokoban', SokobanScene> = {
  kind: 'sokoban',
  title: 'Sokoban',
  tagline: 'Push every box home. Think first: there is no pulling.',
  canUndo: true,
  figuresOf: effort,
  instructions,
  hasLongLobby: true,
  demoSetup,
  solveDemo,
  scene: ({ backdrop }) => new SokobanScene(backdrop),
  // The controls are loaded on demand, since they import the engine.
  controls: async (...given) => (await import('./controls.js')).openControls(...given),
  sendUnsaved: ({ gridcade }) => Outbox.resume(gridcade.api),
  lobby: (arcade) => new Lobby(arcade),
  subtitleOf: ({ setup }) => levelName(setup),
  // The title of an unnamed game already tells its level.
  summary: ({ setup, state, name }) =>
    name === null ? effort(state) : `${levelName(setup)}: ${effort(state)}`,
  stepsOf: ({ state }) => state.moves,
  tool: boardLink,
  boards: levelBoards,
};
