import type { Direction, GhostName } from 'gridcade/client';
import { type Context, disc, fill, type Sprite, stroke } from '../realtime/draw.js';
import { angleOf, lerp, TURN, VECTORS } from '../realtime/geometry.js';

export const YELLOW = '#ffdf2b';
export const DOT_COLOUR = '#ffd9b8';
export const GHOST_COLOURS: Readonly<Record<GhostName, string>> = {
  blinky: '#ff4747',
  pinky: '#ff9de1',
  inky: '#3de0f5',
  clyde: '#ffab45',
};

/** How far the mouth opens in play, where 1 would leave nothing of him. */
export const WIDEST_BITE = 0.3;

export function pacmanSprite(direction: Direction, bite: number): Sprite {
  return (context) => {
    context.rotate(angleOf(VECTORS[direction]));
    context.fillStyle = YELLOW;
    context.beginPath();
    context.moveTo(Math.min(0, lerp(-0.35, 0.35, bite)), 0);
    context.arc(0, 0, 1, bite * Math.PI, TURN - bite * Math.PI);
    context.fill();
  };
}

const FOLDING_SHARE = 0.8;

/** He folds away and ends in a spark, as `progress` goes from 0 to 1. */
export function dyingSprite(progress: number): Sprite {
  if (progress < FOLDING_SHARE) return pacmanSprite('up', lerp(0.1, 1, progress / FOLDING_SHARE));
  const spark = (progress - FOLDING_SHARE) / (1 - FOLDING_SHARE);
  return (context) => {
    context.globalAlpha *= 1 - spark ** 2;
    for (let ray = 0; ray < 8; ray++) {
      context.rotate(TURN / 8);
      stroke(context, YELLOW, 0.16, `M${0.2 + 0.8 * spark} 0 h.35`);
    }
  };
}

export function ghostSprite(name: GhostName, direction: Direction, tick = 0): Sprite {
  return (context) => {
    sheet(context, GHOST_COLOURS[name], tick);
    eyesSprite(direction)(context);
  };
}

export function frightenedSprite(pale: boolean, tick = 0): Sprite {
  const face = pale ? '#f0364a' : '#ffe3cc';
  return (context) => {
    sheet(context, pale ? '#f2f4ff' : '#3b4bff', tick);
    for (const x of [-0.33, 0.33]) disc(context, face, x, -0.22, 0.16);
    stroke(context, face, 0.12, 'M-.6 .42 l.2 -.18 .2 .18 .2 -.18 .2 .18 .2 -.18 .2 .18');
  };
}

export function eyesSprite(direction: Direction): Sprite {
  const look = VECTORS[direction];
  return (context) => {
    for (const side of [-0.38, 0.38]) {
      const [x, y] = [side + 0.12 * look.x, -0.18 + 0.14 * look.y];
      fill(context, '#fff', `M${x - 0.29} ${y} a.29 .36 0 0 0 .58 0 a.29 .36 0 0 0 -.58 0`);
      disc(context, '#1a2a9c', x + 0.13 * look.x, y + 0.18 * look.y, 0.17);
    }
  };
}

export const energizerSprite: Sprite = (context) => {
  disc(context, `${DOT_COLOUR}30`, 0, 0, 0.8);
  disc(context, DOT_COLOUR, 0, 0, 0.55);
};

function sheet(context: Context, colour: string, tick: number): void {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(0, -0.04, 0.96, Math.PI, 0);
  for (let step = 24; step >= 0; step--) {
    const across = step / 24;
    context.lineTo(lerp(-0.96, 0.96, across), 0.86 + 0.14 * Math.cos((3 * across + tick / 20) * TURN));
  }
  context.fill();
}
