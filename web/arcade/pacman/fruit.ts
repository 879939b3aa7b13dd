import type { FruitKind } from 'gridcade/client';
import { type Context, disc, fill, type Sprite, stroke } from '../realtime/draw.js';

const RED = '#ff3b4e';
const LEAF = '#48d868';
const STALK = '#d49a5b';
const GOLD = '#ffd83d';
const STEEL = '#dfe7f5';

function berry(context: Context, colour: string, x: number, y: number, radius: number): void {
  disc(context, colour, x, y, radius);
  disc(context, '#ffffffb0', x - 0.38 * radius, y - 0.35 * radius, 0.2 * radius);
}

export const FRUIT: Readonly<Record<FruitKind, Sprite>> = {
  cherries(context) {
    stroke(context, STALK, 0.13, 'M-.5 .1 Q-.2 -.7 .7 -.85 Q.3 -.4 .42 .3');
    berry(context, RED, -0.5, 0.35, 0.44);
    berry(context, RED, 0.44, 0.55, 0.44);
  },
  strawberry(context) {
    fill(context, RED, 'M0 1 C-1.1 .3 -1.1 -.7 0 -.65 C1.1 -.7 1.1 .3 0 1');
    fill(
      context,
      LEAF,
      'M-.65 -.7 -.12 -.72 0 -1.05 .12 -.72 .65 -.7 .35 -.35 .15 -.48 0 -.25 -.15 -.48 -.35 -.35',
    );
    stroke(
      context,
      '#fff3c4',
      0.11,
      'M-.45 -.1v.05 M0 0v.05 M.45 -.1v.05 M-.24 .28v.05 M.24 .28v.05 M0 .58v.05',
    );
  },
  peach(context) {
    berry(context, '#ffa552', 0, 0.18, 0.8);
    stroke(context, '#e8733a', 0.09, 'M.05 -.55 Q.55 .1 .15 .85');
    fill(context, LEAF, 'M0 -.58 Q.2 -1.15 .8 -.9 Q.55 -.45 0 -.58');
  },
  apple(context) {
    stroke(context, STALK, 0.14, 'M0 -.4 Q0 -.8 .25 -.95');
    fill(context, RED, 'M0 -.45 C-1.3 -1.05 -1 1.25 0 .85 C1 1.25 1.3 -1.05 0 -.45');
    stroke(context, '#ffffffb0', 0.13, 'M-.45 -.25 Q-.62 -.05 -.55 .2');
  },
  grapes(context) {
    stroke(context, LEAF, 0.16, 'M0 -.5 V-.85 L.45 -.95');
    for (const [row, count] of [3, 2, 1].entries()) {
      for (let index = 0; index < count; index++) {
        berry(context, '#b06bff', 0.6 * (index - (count - 1) / 2), 0.5 * row - 0.35, 0.31);
      }
    }
  },
  galaxian(context) {
    fill(context, '#4f7dff', 'M-.95 -.7 -.6 -.15 H.6 L.95 -.7 V.15 L0 .6 -.95 .15');
    fill(context, GOLD, 'M-.5 -.25 H.5 L.12 .35 0 1.05 -.12 .35');
    fill(context, RED, 'M0 -.95 .5 -.25 0 -.05 -.5 -.25');
  },
  bell(context) {
    disc(context, STEEL, 0, 0.72, 0.24);
    fill(context, GOLD, 'M-.9 .65 C-.4 .1 -.8 -.9 0 -.9 C.8 -.9 .4 .1 .9 .65');
    stroke(context, '#fff', 0.11, 'M-.2 -.55 Q-.35 -.3 -.35 .1');
  },
  key(context) {
    stroke(context, STEEL, 0.22, 'M0 -.1 V.92 M0 .4 H.32 M0 .8 H.4');
    stroke(context, '#5fd0ff', 0.24, 'M-.42 -.52 a.42 .36 0 0 0 .84 0 a.42 .36 0 0 0 -.84 0');
  },
};
