import { h } from '../dom.js';
import { legend, steeringHelp } from '../realtime/legend.js';
import { enemySprite, giftSprite, playerSprite } from './sprites.js';

export function instructions(): HTMLElement {
  return h(
    'div',
    {},
    h(
      'p',
      {},
      'Walk out from land, draw a trail across open ground and come back: whatever you fence off without a ball ' +
        'becomes land. Reach the target before time runs out. Let no enemy touch you or your trail, and never cross it.',
    ),
    steeringHelp(h('kbd', {}, 'Space'), ' stops you on land.'),
    legend([
      [playerSprite, 'You', 'start at the top.'],
      [enemySprite('ball'), 'Balls', 'keep their ground open.'],
      [enemySprite('drifter'), 'Drifters', 'bounce across land too.'],
      [enemySprite('chaser'), 'Chasers', 'follow you anywhere.'],
      [enemySprite('eater'), 'Eaters', 'do no harm, but eat land.'],
      [enemySprite('custom'), 'Custom enemies', 'do as their stage says.'],
    ]),
    h('p', {}, 'Pass next to a gift to collect it.'),
    legend([
      [giftSprite('life'), 'Life', 'gives you one more.'],
      [giftSprite('time'), 'Time', 'adds 10 seconds.'],
      [giftSprite('freeze'), 'Freeze', 'stops enemies for 5 seconds. They still harm.'],
      [giftSprite('shield'), 'Shield', 'keeps you from harm for 5 seconds.'],
      [giftSprite('killer'), 'Killer', 'makes your touch deadly for 5 seconds.'],
    ]),
  );
}
