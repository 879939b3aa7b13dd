import type { Direction } from 'gridcade/client';
import { reducedMotion } from '../settings.js';
import { angleOf, type Point, TURN, VECTORS } from './geometry.js';

export type Context = CanvasRenderingContext2D;

/** Draws itself around the origin, about 1 in radius. */
export type Sprite = (context: Context) => void;

export function place(context: Context, at: Point, radius: number, sprite: Sprite, alpha = 1): void {
  context.save();
  context.translate(at.x, at.y);
  context.scale(radius, radius);
  context.globalAlpha *= alpha;
  context.lineCap = context.lineJoin = 'round';
  sprite(context);
  context.restore();
}

export function disc(context: Context, colour: string, x: number, y: number, radius: number): void {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fill();
}

export function ring(context: Context, colour: string, radius: number, width: number, share = 1): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.beginPath();
  context.arc(0, 0, radius, -TURN / 4, (share - 1 / 4) * TURN);
  context.stroke();
}

/** `path` is in SVG's notation. */
export function fill(context: Context, colour: string, path: string): void {
  context.fillStyle = colour;
  context.fill(new Path2D(path));
}

export function stroke(context: Context, colour: string, width: number, path: string): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke(new Path2D(path));
}

/** Browsers round tiny fonts, so text is set large and scaled down. */
const FONT_PIXELS = 32;

export function caption(words: string, colour: string): Sprite {
  return (context) => {
    context.scale(2 / FONT_PIXELS, 2 / FONT_PIXELS);
    context.font = `800 ${FONT_PIXELS}px system-ui, sans-serif`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    context.lineWidth = FONT_PIXELS / 5;
    context.strokeStyle = '#05060f';
    context.strokeText(words, 0, 0);
    context.fillStyle = colour;
    context.fillText(words, 0, 0);
  };
}

/** Points the way from just outside a sprite. */
export function chevron(direction: Direction, colour: string): Sprite {
  return (context) => {
    context.rotate(angleOf(VECTORS[direction]));
    stroke(context, colour, 0.22, 'M1.4 -.4 1.8 0 1.4 .4');
  };
}

/** Swings from 0 to 1 and back once a `period`, or stays at 1 for those who asked for less motion. */
export function pulse(time: number, period: number): number {
  return reducedMotion.matches ? 1 : (1 + Math.cos((time / period) * TURN)) / 2;
}
