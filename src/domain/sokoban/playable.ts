import { DIRECTIONS } from '../model/direction.js';
import type { Position } from '../model/position.js';
import { playingArea } from './flood.js';
import { invalidLevel, placeOf } from './invalid-level.js';
import type { SokobanMap } from './map.js';
import { hasBox, hasPlayer, hasStorage } from './square.js';

const PLACES_NAMED = 3;

/** The pieces of a map that is fit to play, which is not to say solvable. Any other map is refused. */
export function playablePieces(map: SokobanMap): { player: Position; boxes: Position[] } {
  const player = onlyPlayer(map);
  checkClosed(map, player);
  const boxes = map.where(hasBox);
  checkBoxesMatchGoals(boxes, map.where(hasStorage));
  return { player, boxes };
}

function onlyPlayer(map: SokobanMap): Position {
  const players = map.where(hasPlayer);
  const [player] = players;
  if (!player) throw invalidLevel('The level has no player: mark one square with @, or with + on a goal.');
  if (players.length > 1) {
    throw invalidLevel(`The level has ${list(players, 'player', 'players')}, and needs exactly one.`);
  }
  return player;
}

function checkClosed(map: SokobanMap, player: Position): void {
  const exit = playingArea(map, player).find((position) =>
    DIRECTIONS.some((direction) => !map.inside(position.neighbour(direction))),
  );
  if (exit) throw invalidLevel(`The level is not closed: the player can reach its edge at ${placeOf(exit)}.`);
}

function checkBoxesMatchGoals(boxes: readonly Position[], goals: readonly Position[]): void {
  if (boxes.length !== goals.length) {
    const found = `${list(boxes, 'box', 'boxes')} but ${list(goals, 'goal', 'goals')}`;
    throw invalidLevel(`The level has ${found}, and needs as many boxes as goals.`);
  }
  if (boxes.length === 0)
    throw invalidLevel('The level has no boxes: mark at least one with $, and its goal with a dot.');
}

/** As in "2 boxes (row 2, column 3; row 2, column 4)". */
function list(positions: readonly Position[], one: string, many: string): string {
  if (positions.length === 0) return `no ${many}`;
  const places = positions.slice(0, PLACES_NAMED).map(placeOf);
  if (positions.length > PLACES_NAMED) places.push('…');
  return `${positions.length} ${positions.length === 1 ? one : many} (${places.join('; ')})`;
}
