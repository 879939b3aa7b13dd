import type { Direction, SokobanGame } from 'gridcade/client';
import type { Moment, Scene } from '../cabinet.js';
import { animatedCanvas } from '../canvas.js';
import { h } from '../dom.js';
import { reducedMotion } from '../settings.js';
import { type EffectName, playEffect } from '../sound/index.js';
import { type BoxLook, drawArrow, drawBox, drawCorners, drawPlayer, drawRoom } from './art.js';
import { Camera, type Layout } from './camera.js';
import { Motion } from './motion.js';
import { Panel } from './panel.js';
import { type Room, roomOf } from './room.js';
import { movedBoxes, type Push, type Position, positionOf } from './position.js';
import { beside, isSame, type Square } from './squares.js';
import { levelName } from './words.js';
import { zoomControls } from './zoom.js';

const HINT_COLOUR = '#5fe3ff';

/** What the controls point out on the board. */
export interface Marks {
  pointed?: Square;
  chosen?: Square;
  stuck?: Square;
  hint?: Push;
}

export class SokobanScene implements Scene<'sokoban'> {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly panel = new Panel();
  readonly marks: Marks = {};
  readonly camera = new Camera();
  readonly dispose: () => void;

  private level: { readonly room: Room; readonly motion: Motion } | undefined;
  /** The visible part of the room, drawn once for each layout. */
  private readonly scenery = h('canvas');
  private drawn: Layout | undefined;
  private isLed = false;

  constructor(private readonly backdrop: boolean) {
    const picture = animatedCanvas('The warehouse', (...frame) => this.paint(...frame));
    this.canvas = picture.element;
    const closing = new AbortController();
    this.dispose = () => {
      closing.abort();
      picture.dispose();
    };
    const floor = h('div', { className: 'sokoban-floor' }, this.canvas);
    const zoom = !backdrop && zoomControls(this.camera, this.canvas, closing.signal);
    const head = zoom && h('div', { className: 'sokoban-head' }, this.panel.element, zoom);
    this.element = h('div', { className: 'sokoban-scene' }, head, floor);
  }

  show(moment: Moment<'sokoban'>): void {
    if (this.isLed) return;
    if (moment.jump || !this.level) this.enter(roomOf(moment.board), positionOf(moment));
    else this.follow([positionOf(moment)]);
  }

  introduce({ setup }: SokobanGame): void {
    this.panel.name(levelName(setup));
  }

  /** After this the scene is driven through `follow` by the controls, which are ahead of the server's frames. */
  lead(room: Room, position: Position): void {
    this.isLed = true;
    this.enter(room, position);
  }

  follow(route: readonly Position[]): void {
    this.level?.motion.follow(route);
    const last = route.at(-1);
    if (last) this.panel.count(last);
  }

  face(direction: Direction): void {
    this.level?.motion.face(direction);
  }

  squareAt({ clientX, clientY }: MouseEvent): Square {
    const bounds = this.canvas.getBoundingClientRect();
    const { x, y } = this.camera.placeAt({ x: clientX - bounds.left, y: clientY - bounds.top });
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  private enter(room: Room, position: Position): void {
    const motion = new Motion(position, (from, to) => {
      // While the controls drive the scene, they play the fanfare.
      if (!this.backdrop) playEffect(to.solved && !this.isLed ? 'cleared' : effectOf(room, from, to));
    });
    this.level = { room, motion };
    this.drawn = undefined;
    this.panel.count(position);
  }

  private paint(pen: CanvasRenderingContext2D, width: number, height: number, nowMs: number): void {
    if (!this.level) return;
    const { room, motion } = this.level;
    const { player, boxes, facing, stride } = motion.poseAt(nowMs);
    const layout = this.camera.frame(room, player, width, height);
    const { left, top, size } = layout;
    const { pointed, chosen, stuck, hint } = this.marks;
    const lookOf = (box: Square): BoxLook => {
      if (room.isGoal(box)) return 'stored';
      return isSame(box, stuck) ? 'stuck' : 'loose';
    };

    pen.drawImage(this.sceneryFor(room, layout), 0, 0);
    pen.setTransform(size, 0, 0, size, left, top);
    for (const box of boxes) drawBox(pen, box, lookOf(box));
    drawPlayer(pen, player, facing, stride);
    if (pointed) drawCorners(pen, pointed, chosen ? '#fffa' : '#fff4');
    if (hint) {
      const sway = reducedMotion.matches ? 0 : Math.sin(nowMs / 180) * 0.08;
      drawCorners(pen, hint.box, HINT_COLOUR);
      drawArrow(pen, beside(hint.box, hint.direction, 0.75 + sway), hint.direction, HINT_COLOUR);
    }
    if (chosen) drawCorners(pen, chosen, '#fff');
    pen.resetTransform();
  }

  /** No larger than the canvas: a whole room, zoomed, may be more than a phone can hold. */
  private sceneryFor(room: Room, layout: Layout): HTMLCanvasElement {
    if (JSON.stringify(layout) === JSON.stringify(this.drawn)) return this.scenery;
    const { left, top, size, width, height } = (this.drawn = layout);
    const shows = ({ x, y }: Square): boolean => {
      const [across, down] = [left + x * size, top + y * size];
      return across > -size && across < width && down > -size && down < height;
    };
    const { floor, goals, walls } = room;
    const pen = Object.assign(this.scenery, { width, height }).getContext('2d');
    pen?.setTransform(size, 0, 0, size, left, top);
    if (pen)
      drawRoom(pen, {
        ...room,
        floor: floor.filter(shows),
        goals: goals.filter(shows),
        walls: walls.filter(shows),
      });
    return this.scenery;
  }
}

function effectOf(room: Room, from: Position, to: Position): EffectName {
  if (to.moves < from.moves) return 'undo';
  const [pushed] = movedBoxes(to, from);
  if (!pushed) return 'step';
  return room.isGoal(pushed) ? 'stored' : 'push';
}
