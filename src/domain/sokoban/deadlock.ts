import { type Direction, DIRECTIONS, OPPOSITE } from '../model/direction.js';
import type { Position } from '../model/position.js';
import { flood, playingArea } from './flood.js';
import type { SokobanMap } from './map.js';
import type { Sokoban } from './sokoban.js';

/** Proves positions of one level lost, by dead squares and frozen boxes. It misses subtler deadlocks. */
export class DeadlockDetector {
  private readonly map: SokobanMap;
  /** Per square, 1 if a lone box there could be pushed to a goal. The other squares are dead. */
  private readonly live: Uint8Array;

  constructor({ map, player }: Sokoban) {
    this.map = map;
    this.live = new Uint8Array(map.area);
    const goals = playingArea(map, player).filter((position) => map.isStorage(position));
    // Pull a box back from the goals, which takes room for the box and, beyond it, for the player.
    const pulled = flood(
      map,
      goals,
      (box, heading) => !map.isWall(box) && !map.isWall(box.neighbour(heading)),
    );
    for (const position of pulled) this.live[map.indexOf(position)] = 1;
  }

  /** A box that can never reach a goal, or null if none is known. Takes time linear in the boxes. */
  lostBox({ boxes }: Sokoban): Position | null {
    const offGoal = (box: Position): boolean => !this.map.isStorage(box);
    return boxes.find((box) => offGoal(box) && this.isDead(box)) ?? this.frozen(boxes).find(offGoal) ?? null;
  }

  /**
   * The boxes that no solution moves. Suppose that all are frozen, and thaw each one that could move even so,
   * until none can: whichever of the rest went first would need another out of its way, or land on a dead square.
   */
  private frozen(boxes: readonly Position[]): Position[] {
    const { map } = this;
    const frozen = new Set(boxes.map((box) => map.indexOf(box)));
    const isFrozen = (position: Position): boolean =>
      map.inside(position) && frozen.has(map.indexOf(position));
    const isFree = (position: Position): boolean => !map.isWall(position) && !isFrozen(position);
    const canSlide = (box: Position, along: Direction): boolean => {
      const ahead = box.neighbour(along);
      const behind = box.neighbour(OPPOSITE[along]);
      return isFree(ahead) && isFree(behind) && !(this.isDead(ahead) && this.isDead(behind));
    };

    const unchecked = [...boxes];
    for (let box = unchecked.pop(); box; box = unchecked.pop()) {
      if (!isFrozen(box) || !(canSlide(box, 'right') || canSlide(box, 'down'))) continue;
      frozen.delete(map.indexOf(box));
      for (const direction of DIRECTIONS) unchecked.push(box.neighbour(direction));
    }
    return boxes.filter(isFrozen);
  }

  private isDead(position: Position): boolean {
    return !this.map.inside(position) || !this.live[this.map.indexOf(position)];
  }
}
