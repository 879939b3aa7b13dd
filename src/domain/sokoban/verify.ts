import type { Board } from '../model/board.js';
import { letterOf, parseLurd } from './lurd.js';
import { MapBuilder } from './map-builder.js';
import type { Blocked } from './move.js';
import { playablePieces } from './playable.js';

export const VERIFY_RESULTS = ['solved', 'unsolved', 'illegal'] as const;
export type VerifyResult = (typeof VERIFY_RESULTS)[number];

/** The counts and `lurd` cover the steps that were made: all of them, unless one was blocked. */
export interface Verification {
  readonly result: VerifyResult;
  readonly moves: number;
  readonly pushes: number;
  /** Plain LURD, with capitals where the board had a box to push. */
  readonly lurd: string;
  readonly blocked: Blocked | null;
}

/**
 * Replays a solution to its end, and judges the last position. It is not played as a game, which stops at the
 * solving push, because solvers write solutions that pass through the solved position and return to it.
 */
export function verifySolution(board: Board, lurd: string): Verification {
  const map = MapBuilder.build(board);
  const start = playablePieces(map);
  const boxes = new Set(start.boxes.map((box) => map.indexOf(box)));
  let player = start.player;
  let made = '';
  let pushes = 0;
  const verdict = (result: VerifyResult, reason?: Blocked['reason']): Verification => {
    const blocked = reason ? { index: made.length, reason } : null;
    return { result, moves: made.length, pushes, lurd: made, blocked };
  };

  for (const direction of parseLurd(lurd)) {
    player = player.neighbour(direction);
    if (map.isWall(player)) return verdict('illegal', 'wall');
    const pushed = boxes.delete(map.indexOf(player));
    if (pushed) {
      const beyond = player.neighbour(direction);
      if (map.isWall(beyond) || boxes.has(map.indexOf(beyond))) return verdict('illegal', 'box');
      boxes.add(map.indexOf(beyond));
      pushes++;
    }
    made += String.fromCharCode(letterOf({ direction, pushed }));
  }
  const stored = [...boxes].every((box) => map.isStorage(map.positionOf(box)));
  return verdict(stored && pushes > 0 ? 'solved' : 'unsolved');
}
