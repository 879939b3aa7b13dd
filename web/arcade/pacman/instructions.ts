import { h } from '../dom.js';
import { legend, steeringHelp } from '../realtime/legend.js';
import { FRUIT } from './fruit.js';
import { energizerSprite, frightenedSprite, ghostSprite } from './sprites.js';

export function instructions(): HTMLElement {
  return h(
    'div',
    {},
    h('p', {}, 'Eat every dot in the maze, and keep away from the ghosts. 10,000 points earn an extra life.'),
    steeringHelp('Choose a turn early: Pac-Man takes it as soon as he can, and gains by cutting the corner.'),
    legend([
      [ghostSprite('blinky', 'right'), 'Blinky', 'comes straight for you.'],
      [ghostSprite('pinky', 'up'), 'Pinky', 'aims ahead of you.'],
      [ghostSprite('inky', 'down'), 'Inky', 'closes in opposite Blinky.'],
      [ghostSprite('clyde', 'left'), 'Clyde', 'loses his nerve up close.'],
      [energizerSprite, 'Energizers', 'frighten the ghosts.'],
      [frightenedSprite(false), 'Frightened ghosts', 'are worth 200 to 1,600.'],
    ]),
    h('p', {}, 'Fruit appears below the ghost house twice a level.'),
    legend([
      [FRUIT.cherries, 'Cherries', '100'],
      [FRUIT.strawberry, 'Strawberry', '300'],
      [FRUIT.peach, 'Peach', '500'],
      [FRUIT.apple, 'Apple', '700'],
      [FRUIT.grapes, 'Grapes', '1,000'],
      [FRUIT.galaxian, 'Galaxian', '2,000'],
      [FRUIT.bell, 'Bell', '3,000'],
      [FRUIT.key, 'Key', '5,000'],
    ]),
  );
}
