import type { GameEvent } from '../domain/model/event.js';
import { nextFrame, nothingSeen, type Picture, type Seen } from '../domain/model/frame.js';
import { TICKS_PER_SECOND } from '../domain/model/rules.js';
import type { FrameSink } from './frame-sink.js';

export interface Viewer {
  readonly playerId: string | undefined;
  readonly rate: number;
  readonly sink: FrameSink;
}

/** Viewers who hold the same board and are owed the same events, and so can share their next frame. */
interface Feed extends Seen {
  readonly rate: number;
  readonly viewers: Set<Viewer>;
}

/** Turns one game's play into frames, each built once however many viewers get it. */
export class Audience {
  private feeds: Feed[] = [];

  /** A viewer that falls behind is taken out and reported; it can `join` again for a keyframe. */
  constructor(private readonly onBehind: (viewer: Viewer) => void) {}

  join(viewer: Viewer, picture: Picture): void {
    const { rate, sink } = viewer;
    const seen = nothingSeen();
    if (!sink.send(nextFrame(seen, picture))) return this.onBehind(viewer);
    const { board, scene } = seen;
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
