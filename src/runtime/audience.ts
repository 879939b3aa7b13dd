import { type Board, changesBetween } from '../domain/model/board.js';
import type { GameEvent } from '../domain/model/event.js';
import type { Status } from '../domain/model/game-record.js';
import { type Engine, TICKS_PER_SECOND } from '../domain/model/rules.js';
import type { Frame, FrameSink } from './frame.js';

/** What viewers may be shown: the engine as it is now, under the revision and status last committed. */
export interface Picture {
  readonly engine: Engine;
  readonly revision: number;
  readonly status: Status;
}

export interface Viewer {
  readonly playerId: string | undefined;
  readonly rate: number;
  readonly sink: FrameSink;
}

/** Viewers who hold the same board and are owed the same events, and so can share their next frame. */
interface Feed {
  readonly rate: number;
  readonly viewers: Set<Viewer>;
  board: Board;
  scene: number;
  events: GameEvent[];
}

/** Turns one game's play into frames, each built once however many viewers get it. */
export class Audience {
  private feeds: Feed[] = [];

  /** A viewer that falls behind is taken out and reported; it can `join` again for a keyframe. */
  constructor(private readonly onBehind: (viewer: Viewer) => void) {}

  join(viewer: Viewer, { engine, revision, status }: Picture): void {
    const { rate, sink } = viewer;
    const { scene } = engine;
    const board = engine.board();
    if (!sink.send({ revision, status, board, changes: [], events: [], state: engine.view() })) {
      return this.onBehind(viewer);
    }
    const twin = this.feeds.find(
      (feed) =>
        feed.rate === rate && feed.board === board && feed.scene === scene && feed.events.length === 0,
    );
    if (twin) twin.viewers.add(viewer);
    else this.feeds.push({ rate, viewers: new Set([viewer]), board, scene, events: [] });
  }

  leave(viewer: Viewer): void {
    this.feeds = this.feeds.filter(({ viewers }) => !viewers.delete(viewer) || viewers.size > 0);
  }

  /** Takes everyone out, and answers who was in. */
  dismiss(): Viewer[] {
    const viewers = this.feeds.flatMap((feed) => [...feed.viewers]);
    this.feeds = [];
    return viewers;
  }

  /** Keeps events for the next frame. */
  collect(events: readonly GameEvent[]): void {
    if (events.length === 0) return;
    for (const feed of this.feeds) feed.events = feed.events.concat(events);
  }

  /** Sends a frame to the viewers whose rate calls for one on this beat or, with no beat, to all. */
  show(picture: Picture, beat?: number): void {
    let state: unknown;
    for (const feed of this.feeds) {
      if (beat !== undefined && (beat * feed.rate) % TICKS_PER_SECOND >= feed.rate) continue;
      const frame = nextFrame(feed, picture, (state ??= picture.engine.view()));
      for (const viewer of feed.viewers) {
        if (viewer.sink.send(frame)) continue;
        this.leave(viewer);
        this.onBehind(viewer);
      }
      if (this.feeds.length > 1) this.mergeIntoFirstOfRate(feed);
    }
  }

  /** Feeds of one rate get their frames together, so after one frame they are alike. */
  private mergeIntoFirstOfRate(feed: Feed): void {
    const first = this.feeds.find(({ rate }) => rate === feed.rate);
    if (!first || first === feed || feed.viewers.size === 0) return;
    for (const viewer of feed.viewers) first.viewers.add(viewer);
    this.feeds = this.feeds.filter((other) => other !== feed);
  }
}

function nextFrame(feed: Feed, { engine, revision, status }: Picture, state: unknown): Frame {
  const board = engine.board();
  const keyframe = engine.scene !== feed.scene;
  const changes = keyframe ? [] : changesBetween(feed.board, board);
  const frame = { revision, status, board: keyframe ? board : null, changes, events: feed.events, state };
  feed.board = board;
  feed.scene = engine.scene;
  feed.events = [];
  return frame;
}
