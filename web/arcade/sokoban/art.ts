import type { Direction } from 'gridcade/client';
import type { Room } from './room.js';
import { beside, OFFSETS, type Square } from './squares.js';

/** Scaled so that a square is one unit wide. */
type Pen = CanvasRenderingContext2D;

const FLOORS = ['#1b2238', '#1e2740'] as const;
const WALL = { top: '#56659b', light: '#7585bd', side: '#343f69', mortar: '#4a5889' };
const GOAL = '#4fe0a6';
const BOXES = {
  loose: { frame: '#f0b35a', planks: '#c9853a', side: '#8a5522' },
  stored: { frame: '#6ff0b8', planks: '#2fae7d', side: '#1b7554' },
  stuck: { frame: '#ff8a8a', planks: '#d1495b', side: '#8c2a3a' },
};
const PLAYER = { body: '#f2f6ff', side: '#a9b6dd', visor: '#141a30', eyes: '#5fe3ff', feet: '#ff7a59' };

export type BoxLook = keyof typeof BOXES;

function slab(
  pen: Pen,
  colour: string,
  x: number,
  y: number,
  width: number,
  height: number,
  radius = 0,
): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

function trace(pen: Pen, colour: string, width: number, path: Path2D): void {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: 'round', lineJoin: 'round' });
  pen.stroke(path);
}

/** Draws with the origin in the middle of a square. */
function at(pen: Pen, { x, y }: Square, draw: () => void): void {
  pen.save();
  pen.translate(x + 0.5, y + 0.5);
  draw();
  pen.restore();
}

const DIAMOND = new Path2D('M0 -.2 L.2 0 L0 .2 L-.2 0 Z');
const BRACE = new Path2D('M-.27 .2 L.27 -.3');
const TICK = new Path2D('M-.16 -.04 L-.04 .08 L.17 -.17');
const CROSS = new Path2D('M-.14 -.19 L.14 .09 M.14 -.19 L-.14 .09');
const ARROW = new Path2D('M-.22 0 H.22 M.02 -.2 L.22 0 L.02 .2');
const CORNERS = new Path2D(
  'M-.47 -.22 V-.47 H-.22 M.22 -.47 H.47 V-.22 M.47 .22 V.47 H.22 M-.22 .47 H-.47 V.22',
);
/** So that boxes differ by more than colour. */
const EMBLEMS: Record<BoxLook, Path2D> = { loose: BRACE, stored: TICK, stuck: CROSS };

export function drawRoom(pen: Pen, room: Room): void {
  for (const { x, y } of room.floor) {
    slab(pen, FLOORS[(x + y) % 2 ? 1 : 0], x, y, 1, 1);
    if (room.isWall({ x, y: y - 1 })) slab(pen, '#0004', x, y, 1, 0.14);
  }
  for (const goal of room.goals) {
    at(pen, goal, () => {
      slab(pen, `${GOAL}22`, -0.4, -0.4, 0.8, 0.8, 0.14);
      trace(pen, GOAL, 0.07, DIAMOND);
    });
  }
  for (const wall of room.walls) {
    const { x, y } = wall;
    slab(pen, WALL.top, x, y, 1, 1);
    for (const course of [0, 0.5]) {
      slab(pen, WALL.mortar, x, y + course, 1, 0.04);
      slab(pen, WALL.mortar, x + 0.23 + course, y + course, 0.04, 0.5);
    }
    if (y === 0 || !room.isWall(beside(wall, 'up'))) slab(pen, WALL.light, x, y, 1, 0.07);
    if (y === room.height - 1 || !room.isWall(beside(wall, 'down')))
      slab(pen, WALL.side, x, y + 0.78, 1, 0.22);
  }
}

export function drawBox(pen: Pen, square: Square, look: BoxLook): void {
  const { frame, planks, side } = BOXES[look];
  at(pen, square, () => {
    slab(pen, side, -0.42, -0.3, 0.84, 0.74, 0.1);
    slab(pen, frame, -0.42, -0.44, 0.84, 0.78, 0.1);
    slab(pen, planks, -0.31, -0.33, 0.62, 0.56, 0.04);
    trace(pen, look === 'loose' ? frame : '#fff', 0.09, EMBLEMS[look]);
  });
}

/** A small robot. `stride` swings its feet, from -1 to 1. */
export function drawPlayer(pen: Pen, square: Square, facing: Direction, stride = 0): void {
  const gaze = OFFSETS[facing];
  at(pen, square, () => {
    for (const side of [-1, 1]) {
      slab(pen, PLAYER.feet, side * 0.16 - 0.11, 0.26 + side * stride * 0.06, 0.22, 0.16, 0.07);
    }
    pen.translate(0, -Math.abs(stride) * 0.04);
    slab(pen, PLAYER.side, -0.02, -0.42, 0.04, 0.14);
    slab(pen, PLAYER.feet, -0.06, -0.49, 0.12, 0.12, 0.06);
    slab(pen, PLAYER.side, -0.34, -0.24, 0.68, 0.56, 0.22);
    slab(pen, PLAYER.body, -0.34, -0.32, 0.68, 0.56, 0.22);
    pen.translate(gaze.x * 0.06, gaze.y * 0.06 - 0.05);
    slab(pen, PLAYER.visor, -0.24, -0.14, 0.48, 0.28, 0.13);
    for (const side of [-1, 1]) {
      slab(pen, PLAYER.eyes, side * 0.09 + gaze.x * 0.04 - 0.04, gaze.y * 0.02 - 0.07, 0.08, 0.14, 0.04);
    }
  });
}

export function drawCorners(pen: Pen, square: Square, colour: string): void {
  at(pen, square, () => trace(pen, colour, 0.06, CORNERS));
}

export function drawArrow(pen: Pen, square: Square, direction: Direction, colour: string): void {
  const { x, y } = OFFSETS[direction];
  at(pen, square, () => {
    pen.rotate(Math.atan2(y, x));
    trace(pen, '#000a', 0.2, ARROW);
    trace(pen, colour, 0.11, ARROW);
  });
}
