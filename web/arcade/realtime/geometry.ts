import type { Direction } from 'gridcade/client';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export const TURN = 2 * Math.PI;

export const VECTORS: Readonly<Record<Direction, Point>> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

export const angleOf = ({ x, y }: Point): number => Math.atan2(y, x);

export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;

export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));
