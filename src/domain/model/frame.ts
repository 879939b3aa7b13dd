import { type Board, type CellChange, changesBetween } from './board.js';
import type { GameEvent } from './event.js';
import type { Status } from './game-record.js';
import type { Engine } from './rules.js';

export interface Frame {
  readonly revision: number;
  readonly status: Status;
  /** Set in a keyframe, which replaces all that the viewer holds. */
  readonly board: Board | null;
  readonly changes: readonly CellChange[];
  readonly events: readonly GameEvent[];
  readonly state: unknown;
}

/** What viewers may be shown: an engine as it is now, under a revision and a status. */
export interface Picture {
  readonly engine: Engine;
  readonly revision: number;
  readonly status: Status;
}

/** What a viewer holds, and the events that it is owed. A scene that no game has asks for a keyframe. */
export interface Seen {
  board: Board;
  scene: number;
  events: GameEvent[];
}

export function nothingSeen(): Seen {
  return { board: [], scene: -1, events: [] };
}

/** The frame that brings a viewer from `seen` to the picture. Updates `seen` to match. */
export function nextFrame(seen: Seen, { engine, revision, status }: Picture, state = engine.view()): Frame {
  const board = engine.board();
  const keyframe = engine.scene !== seen.scene;
  const changes = keyframe ? [] : changesBetween(seen.board, board);
  const frame = { revision, status, board: keyframe ? board : null, changes, events: seen.events, state };
  seen.board = board;
  seen.scene = engine.scene;
  seen.events = [];
  return frame;
}
