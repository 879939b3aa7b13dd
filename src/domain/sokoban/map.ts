import { at } from '../model/at.js';
import { type Point, Position } from '../model/position.js';
import { hasStorage, Square, type State } from './square.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A rectangle of squares, as drawn. It never changes, and need not be a playable level. */
export class SokobanMap {
  /** In reading order. Kept without their squares, since a map stays in memory as long as its game. */
  private readonly states: readonly State[];

  /** The squares may come in any order; those left out are empty. */
  constructor(
    readonly size: Size,
    squares: Iterable<Square>,
  ) {
    const states = new Array<State>(size.width * size.height).fill('empty');
    for (const { position, state } of squares) {
      if (!this.inside(position)) throw new RangeError(`(${position.x}, ${position.y}) is off the map`);
      states[this.indexOf(position)] = state;
    }
    this.states = states;
  }

  get area(): number {
    return this.states.length;
  }

  /** In reading order. */
  get squares(): Square[] {
    return this.states.map((state, index) => new Square(this.positionOf(index), state));
  }

  inside({ x, y }: Point): boolean {
    return x >= 0 && y >= 0 && x < this.size.width && y < this.size.height;
  }

  /** Off the map there is nothing, not even a wall. */
  stateAt(position: Point): State {
    return this.inside(position) ? at(this.states, this.indexOf(position)) : 'empty';
  }

  isWall(position: Point): boolean {
    return this.stateAt(position) === 'wall';
  }

  isStorage(position: Point): boolean {
    return hasStorage(this.stateAt(position));
  }

  /** The positions whose state passes `test`, in reading order. */
  where(test: (state: State) => boolean): Position[] {
    const positions: Position[] = [];
    this.states.forEach((state, index) => {
      if (test(state)) positions.push(this.positionOf(index));
    });
    return positions;
  }

  /** Per square, in reading order, 1 if its state passes `test`. */
  mask(test: (state: State) => boolean): Uint8Array {
    const mask = new Uint8Array(this.area);
    this.states.forEach((state, index) => {
      if (test(state)) mask[index] = 1;
    });
    return mask;
  }

  /** The place of a square in reading order, for tables with an entry per square. */
  indexOf({ x, y }: Point): number {
    return y * this.size.width + x;
  }

  positionOf(index: number): Position {
    return new Position(index % this.size.width, Math.floor(index / this.size.width));
  }

  equals(other: SokobanMap): boolean {
    return (
      this.size.width === other.size.width &&
      this.size.height === other.size.height &&
      this.states.every((state, index) => state === other.states[index])
    );
  }
}
