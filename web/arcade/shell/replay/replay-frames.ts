import { type AnyGame, applyFrame, type Gridcade } from 'gridcade/client';
import type { Moment } from '../../cabinet.js';
import { cabinetOf } from '../cabinets.js';
import { momentOf, stillOf } from '../games.js';
import { minutesAndSeconds } from '../when.js';

const MAX_FRAMES_A_SECOND = 30;
const MOVES_A_SECOND = 1.5;
const STEPS_A_SECOND = 6;
const CHUNK_FRAMES = 240;
const CACHED_CHUNKS = 8;

/** A game's history as numbered frames. They are fetched in chunks, so that a game of hours opens at once. */
export class ReplayFrames {
  /** The number of the last frame; the first is 0. */
  readonly last: number;
  readonly framesASecond: number;

  /** Undefined in a turn game. */
  private readonly ticksASecond: number | undefined;
  private readonly stride: number;
  private readonly chunks = new Map<number, Promise<Moment[]>>();

  private constructor(
    private readonly gridcade: Gridcade,
    private readonly game: AnyGame,
    private readonly end: number,
    private readonly signal: AbortSignal,
  ) {
    const cabinet = cabinetOf(game.kind);
    const ticks = (this.ticksASecond = cabinet.kindInfo.ticksPerSecond ?? undefined);
    this.stride = Math.ceil((ticks ?? 1) / MAX_FRAMES_A_SECOND);
    const turnsASecond = 'stepsOf' in cabinet ? STEPS_A_SECOND : MOVES_A_SECOND;
    this.framesASecond = ticks ? ticks / this.stride : turnsASecond;
    this.last = Math.ceil(end / this.stride);
  }

  static async of(gridcade: Gridcade, game: AnyGame, signal: AbortSignal): Promise<ReplayFrames> {
    const countSteps = async (): Promise<number> => {
      const { inputs } = await gridcade.api.replay({ id: game.id }, { signal });
      return inputs.filter((entry) => 'input' in entry || 'timer' in entry).length;
    };
    const end = game.tick ?? cabinetOf(game.kind).stepsOf?.(game) ?? (await countSteps());
    return new ReplayFrames(gridcade, game, end, signal);
  }

  /** Returns the tick or step of a frame, as the API counts them. */
  pointOf(frame: number): number {
    return Math.min(frame * this.stride, this.end);
  }

  /** Returns the time or step of a frame, for display. */
  labelOf(frame: number): string {
    if (!this.ticksASecond) return String(frame);
    return minutesAndSeconds(Math.floor(this.pointOf(frame) / this.ticksASecond));
  }

  async momentAt(frame: number): Promise<Moment> {
    // Chunks overlap by a frame. The earlier chunk's copy has the events, and is not a keyframe.
    const chunk = Math.floor(Math.max(frame - 1, 0) / CHUNK_FRAMES);
    const moments = await this.chunk(chunk);
    // Prefetch the next chunk. If that fails, the error shows when the chunk is needed.
    if ((chunk + 1) * CHUNK_FRAMES < this.last) this.chunk(chunk + 1).catch(() => undefined);
    return moments[frame - chunk * CHUNK_FRAMES] ?? stillOf(this.game);
  }

  private chunk(number: number): Promise<Moment[]> {
    const chunk = this.chunks.get(number) ?? this.fetch(number);
    // A map keeps its order, so this puts the least recently used first.
    this.chunks.delete(number);
    this.chunks.set(number, chunk);
    for (const stale of [...this.chunks.keys()].slice(0, -CACHED_CHUNKS)) this.chunks.delete(stale);
    return chunk;
  }

  private async fetch(number: number): Promise<Moment[]> {
    const { id, kind } = this.game;
    const from = this.pointOf(number * CHUNK_FRAMES);
    const request = { from, first: CHUNK_FRAMES + 1, rate: this.ticksASecond && this.framesASecond };
    try {
      const { items } = await this.gridcade.kind(kind).frames(id, request, { signal: this.signal });
      let board: readonly string[] = [];
      return items.map((frame) => momentOf(frame, (board = applyFrame(board, frame))));
    } catch (error) {
      this.chunks.delete(number);
      throw error;
    }
  }
}
