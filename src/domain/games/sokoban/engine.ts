import { checkLimit, invalidField } from '../../common/errors.js';
import type { Work } from '../../common/work.js';
import { applyChanges, type Board } from '../../game/definition/board.js';
import type { Outcome } from '../../game/definition/definition.js';
import { type GameEvent, gameEvent } from '../../game/definition/event.js';
import type { Turn } from '../../game/engine/engine.js';
import type { Result } from '../../game/engine/result.js';
import { type Direction, DIRECTIONS } from '../common/direction.js';
import type { Point } from '../common/position.js';
import type { CellSet } from './cell-set.js';
import { DeadlockDetector } from './deadlock.js';
import { History } from './history.js';
import { digestOf, leaderboardOf, type Measure } from './leaderboards.js';
import { checkRequestSteps, MAX_LINE_STEPS } from './limits.js';
import { parseLurd } from './lurd.js';
import { MapBuilder } from './map-builder.js';
import type { Blocked, SokobanMove, SokobanReport } from './move.js';
import { pointsOf } from './points.js';
import { pushRoute, walkRoute } from './routes.js';
import { Sokoban } from './sokoban.js';
import { hasStorage } from './square.js';
import type { SokobanEventType, SokobanView } from './view.js';

export interface SokobanSnapshot {
  /** The current position, so that restoring does not replay the line. */
  readonly board: Board;
  /** Plain LURD: `moves` steps of the current line, then those that can be redone. */
  readonly history: string;
  readonly moves: number;
  readonly pushes: number;
}

const STEPS_BETWEEN_YIELDS = 500;

type SokobanTurn = Turn<SokobanMove, SokobanReport>;

/** A game of Sokoban: the current position, and the history that leads to it and beyond. */
export class SokobanEngine {
  private readonly start: Sokoban;
  private readonly deadlocks: DeadlockDetector;
  private readonly history: History;
  private current: Sokoban;
  private lostBox: Point | null;
  private drawn: { readonly position: Sokoban; readonly board: Board };
  /** What the last view listed, for the next to share. */
  private goals?: readonly Point[];
  private boxes?: { readonly cells: CellSet; readonly points: readonly Point[] };

  constructor(level: Board, saved?: SokobanSnapshot) {
    this.start = Sokoban.from(MapBuilder.build(level));
    this.deadlocks = new DeadlockDetector(this.start);
    this.history = new History(saved?.history, saved?.moves);
    this.current = saved ? Sokoban.from(MapBuilder.build(saved.board), saved.pushes) : this.start;
    this.lostBox = this.deadlocks.lostBox(this.current);
    this.drawn = { position: this.current, board: this.current.map.toBoard() };
  }

  get outcome(): Outcome | null {
    return this.current.solved ? 'won' : null;
  }

  *apply(move: SokobanMove, events: GameEvent[]): Work<SokobanTurn> {
    if ('direction' in move) return yield* this.play([move.direction], events);
    if ('lurd' in move) return yield* this.play(parseLurd(move.lurd), events);
    if ('walkTo' in move) return yield* this.follow(walkRoute(this.current, move.walkTo), events);
    if ('push' in move)
      return yield* this.follow(pushRoute(this.current, move.push.from, move.push.to), events);
    if ('undo' in move) return yield* this.undo(clampCount(move.undo, this.history.done));
    if ('redo' in move) return yield* this.redo(clampCount(move.redo, this.history.undone), events);
    return this.restart();
  }

  /** Redraws only the rows that changed, as a step touches three at most. */
  board(): Board {
    const { current, drawn } = this;
    if (drawn.position === current) return drawn.board;
    const board = applyChanges(drawn.board, current.changesSince(drawn.position));
    this.drawn = { position: current, board };
    return board;
  }

  view(): SokobanView {
    const { current, history } = this;
    const { map, boxCells } = current;
    this.goals ??= pointsOf(map, map.cells(hasStorage));
    if (this.boxes?.cells !== boxCells)
      this.boxes = { cells: boxCells, points: pointsOf(map, boxCells.values()) };
    return {
      player: toPoint(current.player),
      boxes: this.boxes.points,
      goals: this.goals,
      moves: history.done,
      pushes: current.pushes,
      deadlocked: this.lostBox !== null,
      legalMoves: this.legalMoves(),
      canUndo: history.done > 0,
      canRedo: history.undone > 0,
    };
  }

  legalMoves(): Direction[] {
    const { current } = this;
    return DIRECTIONS.filter((direction) => current.move(direction) !== current);
  }

  get steps(): number {
    return this.history.done;
  }

  /** With capitals for pushes. */
  line(from = 0, to = this.steps): { lurd: string } {
    return { lurd: this.history.lurd(from, to) };
  }

  tally(): Record<Measure, number> {
    return { moves: this.steps, pushes: this.current.pushes };
  }

  results(): Result[] {
    const digest = digestOf(this.start.map.toBoard());
    const { moves, pushes } = this.tally();
    return [
      { leaderboard: leaderboardOf('moves', digest), first: moves, second: pushes },
      { leaderboard: leaderboardOf('pushes', digest), first: pushes, second: moves },
    ];
  }

  snapshot(): SokobanSnapshot {
    const { current, history } = this;
    return { board: this.board(), history: history.lurd(), moves: history.done, pushes: current.pushes };
  }

  /** A route is played, and so logged, as plain steps: replays do not depend on how it was found. */
  private *follow(route: readonly Direction[] | null, events: GameEvent[]): Work<SokobanTurn> {
    if (route) return yield* this.play(route, events);
    const reason = this.current.solved ? 'solved' : 'unreachable';
    return { played: null, report: { applied: 0, blocked: { index: 0, reason } } };
  }

  private *play(directions: readonly Direction[], events: GameEvent[]): Work<SokobanTurn> {
    const from = this.history.done;
    checkLimit(from + directions.length, MAX_LINE_STEPS, 'steps in a game');
    let position = this.current;
    let blocked: Blocked | null = null;
    for (const direction of directions) {
      const next = step(position, direction, events);
      if (next === position) {
        blocked = { index: this.history.done - from, reason: position.blockReason(direction) };
        break;
      }
      this.history.record({ direction, pushed: next.pushes > position.pushes });
      position = next;
      if (this.history.done % STEPS_BETWEEN_YIELDS === 0) yield;
    }
    this.advanceTo(position, events);
    const lurd = this.history.lurd(from, this.history.done);
    return turn({ lurd }, lurd.length, blocked);
  }

  private *redo(count: number, events: GameEvent[]): Work<SokobanTurn> {
    let position = this.current;
    for (let made = 1; made <= count; made++) {
      position = step(position, this.history.redo().direction, events);
      if (made % STEPS_BETWEEN_YIELDS === 0) yield;
    }
    this.advanceTo(position, events);
    return turn({ redo: count }, count);
  }

  private *undo(count: number): Work<SokobanTurn> {
    let position = this.current;
    for (let made = 1; made <= count; made++) {
      position = position.takeBack(this.history.undo());
      if (made % STEPS_BETWEEN_YIELDS === 0) yield;
    }
    this.goTo(position);
    return turn({ undo: count }, count);
  }

  private restart(): SokobanTurn {
    const count = this.history.done;
    this.history.undoAll();
    this.goTo(this.start);
    return turn({ restart: true }, count);
  }

  /** No step leads out of a deadlock or a win, so it is enough to look for them where a move ends. */
  private advanceTo(position: Sokoban, events: GameEvent[]): void {
    if (position === this.current) return;
    const wasDeadlocked = this.lostBox !== null;
    this.goTo(position);
    if (this.lostBox && !wasDeadlocked) events.push(event('deadlocked', this.lostBox));
    if (position.solved) events.push(event('solved'));
  }

  private goTo(position: Sokoban): void {
    // A move runs one way along the line, so the same count of pushes means the same boxes.
    if (position.pushes !== this.current.pushes) this.lostBox = this.deadlocks.lostBox(position);
    this.current = position;
  }
}

/** `position.move`, with the events of a push. */
function step(position: Sokoban, direction: Direction, events: GameEvent[]): Sokoban {
  const next = position.move(direction);
  if (next.pushes > position.pushes) {
    const box = next.player.neighbour(direction);
    events.push(event('box_pushed', box));
    if (next.map.isStorage(box)) events.push(event('box_stored', box));
  }
  return next;
}

function clampCount(count: number, available: number): number {
  if (!Number.isInteger(count) || count < 0) throw invalidField('count', 'must be a whole number, 0 or more');
  const steps = Math.min(count, available);
  checkRequestSteps(steps);
  return steps;
}

function turn(move: SokobanMove, applied: number, blocked: Blocked | null = null): SokobanTurn {
  return { played: applied > 0 ? move : null, report: { applied, blocked } };
}

function event(type: SokobanEventType, cell?: Point): GameEvent {
  return gameEvent(type, cell ?? {});
}

function toPoint({ x, y }: Point): Point {
  return { x, y };
}
