import type { Direction } from 'gridcade/client';
import type { Moment, Scene } from '../cabinet.js';
import { animatedCanvas } from '../canvas.js';
import { h } from '../dom.js';
import { reducedMotion } from '../settings.js';
import { type EffectName, playEffect } from '../sound/index.js';
import { type BoxLook, drawArrow, drawBox, drawCorners, drawPlayer, drawRoom } from './art.js';
import { Motion } from './motion.js';
import { Panel } from './panel.js';
import { type Room, roomOf } from './room.js';
import { movedBoxes, type Push, type Standing, standingOf } from './rules.js';
import { beside, isSame, type Square } from './squares.js';

const LARGEST_SQUARE_PX = 84;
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
  readonly dispose: () => void;

  private level: { readonly room: Room; readonly motion: Motion } | undefined;
  /** The room is drawn once for each size. */
  private readonly scenery = h('canvas');
  /** In device pixels. */
  private layout = { left: 0, top: 0, size: 0 };
  private isLed = false;

  constructor(private readonly backdrop: boolean) {
    const picture = animatedCanvas('The warehouse', (...frame) => this.paint(...frame));
    this.canvas = picture.element;
    this.dispose = () => picture.dispose();
    const floor = h('div', { className: 'sokoban-floor' }, this.canvas);
    this.element = h('div', { className: 'sokoban-scene' }, !backdrop && this.panel.element, floor);
  }

  show(moment: Moment<'sokoban'>): void {
    if (this.isLed) return;
    if (moment.jump || !this.level) this.enter(roomOf(moment.board), standingOf(moment));
    else this.follow([standingOf(moment)]);
  }

  /** From now on the controls, which are ahead of the server's frames, say what to `follow`. */
  lead(room: Room, standing: Standing): void {
    this.isLed = true;
    this.enter(room, standing);
  }

  follow(route: readonly Standing[]): void {
    this.level?.motion.follow(route);
    const last = route.at(-1);
    if (last) this.panel.count(last);
  }

  face(direction: Direction): void {
    this.level?.motion.face(direction);
  }

  squareAt({ clientX, clientY }: MouseEvent): Square {
    const bounds = this.canvas.getBoundingClientRect();
    const { left, top, size } = this.layout;
    return {
      x: Math.floor(((clientX - bounds.left) * devicePixelRatio - left) / size),
      y: Math.floor(((clientY - bounds.top) * devicePixelRatio - top) / size),
    };
  }

  private enter(room: Room, standing: Standing): void {
    const motion = new Motion(standing, (from, to) => {
      if (!this.backdrop) playEffect(effectOf(room, from, to));
    });
    this.level = { room, motion };
    this.layout.size = 0;
    this.panel.count(standing);
  }

  private paint(pen: CanvasRenderingContext2D, width: number, height: number, nowMs: number): void {
    if (!this.level) return;
    const { room, motion } = this.level;
    const { left, top, size } = this.fit(room, width, height);
    const { player, boxes, facing, stride } = motion.poseAt(nowMs);
    const { pointed, chosen, stuck, hint } = this.marks;
    const lookOf = (box: Square): BoxLook => {
      if (room.isGoal(box)) return 'stored';
      return isSame(box, stuck) ? 'stuck' : 'loose';
    };

    pen.drawImage(this.scenery, left, top);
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

  /** Squares are a whole number of pixels, so that their edges are sharp. */
  private fit(room: Room, width: number, height: number): typeof this.layout {
    const largest = Math.min(width / room.width, height / room.height, LARGEST_SQUARE_PX * devicePixelRatio);
    const size = Math.max(1, Math.floor(largest));
    if (size !== this.layout.size) {
      Object.assign(this.scenery, { width: room.width * size, height: room.height * size });
      const pen = this.scenery.getContext('2d');
      pen?.scale(size, size);
      if (pen) drawRoom(pen, room);
    }
    const [left, top] = [(width - this.scenery.width) >> 1, (height - this.scenery.height) >> 1];
    return (this.layout = { left, top, size });
  }
}

function effectOf(room: Room, from: Standing, to: Standing): EffectName {
  if (to.moves < from.moves) return 'undo';
  if (to.solved) return 'cleared';
  const [pushed] = movedBoxes(to, from);
  if (!pushed) return 'step';
  return room.isGoal(pushed) ? 'stored' : 'push';
}
