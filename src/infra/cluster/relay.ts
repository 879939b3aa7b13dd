import { GridcadeError } from '../../domain/common/errors.js';
import { applyChanges } from '../../domain/game/definition/board.js';
import type { Frame } from '../../domain/game/views/frame.js';
import type { FrameSink } from '../../runtime/streams/stream-sink.js';
import type { Timers } from '../../runtime/timers.js';

const REOPEN_MS = 200;

/** Attaches a sink to the game's stream, on whichever node now runs it, as part of one viewer's request. */
export type Upstream = (sink: FrameSink) => Promise<void>;

/** One stream from a game's node, shared by this node's viewers. It outlives that node: the next sends a keyframe. */
export class Relay {
  private readonly viewers = new Map<FrameSink, Upstream>();
  private readonly behind = new Set<FrameSink>();
  private readonly silent = new Set<FrameSink>();
  private onSilence: ((isSilent: boolean) => void) | undefined;
  /** A keyframe of the game as the viewers hold it, while the stream is up. */
  private keyframe: Frame | undefined;
  private closeUpstream: (() => void) | undefined;
  private onCaughtUp: (() => void) | undefined;
  private closed = false;

  constructor(
    private readonly timers: Timers,
    private readonly onClosed: () => void,
  ) {}

  /** `revision` is the game's when the viewer came: a real-time game sends no frame for a write alone. */
  add(sink: FrameSink, upstream: Upstream, revision: number, reportsSilence: boolean): void {
    const isStale = !this.hasReader;
    this.viewers.set(sink, upstream);
    if (isStale) this.open();
    this.setSilent(sink, false);
    if (reportsSilence) sink.onSilenceChange?.((isSilent) => this.setSilent(sink, isSilent));
    void sink.ended.then(() => {
      this.behind.delete(sink);
      if (this.viewers.delete(sink) && this.viewers.size === 0) this.close();
      else this.setSilent(sink, false);
    });
    const { keyframe } = this;
    if (keyframe?.status === 'paused' && keyframe.revision < revision)
      this.keyframe = { ...keyframe, revision };
    if (this.keyframe) this.show(sink, this.keyframe);
  }

  close(error?: GridcadeError): void {
    if (this.closed) return;
    this.closed = true;
    this.onClosed();
    for (const sink of this.viewers.keys()) {
      // One that is behind still gets the end of the game.
      if (!error && this.keyframe && this.behind.has(sink)) sink.send(this.keyframe);
      sink.end(error);
    }
    this.closeUpstream?.();
  }

  /** For a viewer who is still here: the request of one who has left is cancelled, and its payer must not be charged. */
  private open(): void {
    const [upstream] = this.viewers.values();
    if (this.closed || !upstream) return;
    this.closeUpstream?.();
    let current = true;
    const ended = new Promise<void>((resolve) => {
      this.closeUpstream = () => {
        current = false;
        this.keyframe = undefined;
        resolve();
      };
    });
    const end = (error?: unknown): void => {
      if (!current) return;
      if (error === undefined || (error instanceof GridcadeError && error.code !== 'UNAVAILABLE'))
        return this.close(error);
      this.closeUpstream?.();
      this.timers.after(REOPEN_MS, () => this.open());
    };
    const send = (frame: Frame): boolean => {
      if (current) this.pass(frame);
      return this.hasReader;
    };
    const drained = async (): Promise<void> => {
      if (current && !this.hasReader) await new Promise<void>((caughtUp) => (this.onCaughtUp = caughtUp));
    };
    const onSilenceChange: FrameSink['onSilenceChange'] = (listener) => {
      this.onSilence = listener;
      if (this.isSilent) listener(true);
    };
    upstream({ send, end, ended, onSilenceChange, drained }).catch(end);
  }

  /** While every viewer is behind, the game's node sends nothing, since nobody would pay for it. */
  private get hasReader(): boolean {
    return this.behind.size < this.viewers.size;
  }

  private get isSilent(): boolean {
    return this.silent.size > 0 && this.silent.size === this.viewers.size;
  }

  private setSilent(sink: FrameSink, isSilent: boolean): void {
    const hadSilent = this.silent.size > 0;
    if (isSilent) this.silent.add(sink);
    else this.silent.delete(sink);
    if (hadSilent || isSilent) this.onSilence?.(this.isSilent);
  }

  private pass(frame: Frame): void {
    const board = frame.board ?? applyChanges(this.keyframe?.board ?? [], frame.changes);
    this.keyframe = { ...frame, board, changes: [], events: [] };
    for (const sink of this.viewers.keys()) if (!this.behind.has(sink)) this.show(sink, frame);
  }

  private show(sink: FrameSink, frame: Frame): void {
    if (sink.send(frame)) return;
    this.behind.add(sink);
    void sink.drained().then(() => {
      if (!this.behind.delete(sink)) return;
      this.onCaughtUp?.();
      if (this.keyframe) this.show(sink, this.keyframe);
    });
  }
}
