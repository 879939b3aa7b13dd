import { type Direction, DIRECTIONS } from '../model/direction.js';
import type { Position } from '../model/position.js';
import type { SokobanMap } from './map.js';

/** The squares of the map that can be reached from `starts`, nearest first. */
export function flood(
  map: SokobanMap,
  starts: readonly Position[],
  canEnter: (position: Position, heading: Direction) => boolean,
): Position[] {
  const seen = new Uint8Array(map.area);
  for (const start of starts) seen[map.indexOf(start)] = 1;
  // Also the queue: the loop goes on to the squares that it appends.
  const reached = [...starts];
  for (const position of reached) {
    for (const heading of DIRECTIONS) {
      const next = position.neighbour(heading);
      if (!map.inside(next) || seen[map.indexOf(next)] || !canEnter(next, heading)) continue;
      seen[map.indexOf(next)] = 1;
      reached.push(next);
    }
  }
  return reached;
}

/** Where the player could go if there were no boxes. Whatever lies elsewhere is decoration. */
export function playingArea(map: SokobanMap, player: Position): Position[] {
  return flood(map, [player], (position) => !map.isWall(position));
}
