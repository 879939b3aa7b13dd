import { isRecord } from '../../domain/common/is-record.js';
import type { AnyFrame, AnyGame, KindPage } from '../../sdk/client/index.js';

export type KindInfo = KindPage['items'][number];
export type GameEvent = AnyFrame['events'][number];
export type Fields = Record<string, unknown>;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** All that a tool tells the agent about a game. */
export interface Report {
  readonly kind: KindInfo;
  readonly game: AnyGame;
  /** Those since the last report. */
  readonly events: readonly GameEvent[];
  /** What the tool has to say besides. */
  readonly notes: readonly string[];
}

export function isOver({ status }: Pick<AnyGame, 'status'>): boolean {
  return !['waiting', 'playing', 'paused'].includes(status);
}

/** A tick game takes a move whenever it runs. */
export function isMyTurn(
  game: Pick<AnyGame, 'status' | 'tick' | 'mySeat'> & { toMove: readonly number[] },
): boolean {
  const { status, tick, mySeat, toMove } = game;
  return status === 'playing' && mySeat !== null && (tick !== null || toMove.includes(mySeat));
}

/** Returns where a part of a game's state is: its `tile` if it has one, or else its own `x` and `y`. */
export function placeOf(value: unknown): Point | undefined {
  if (!isRecord(value)) return undefined;
  const { tile, x, y } = value;
  return placeOf(tile) ?? (typeof x === 'number' && typeof y === 'number' ? { x, y } : undefined);
}

/** About an eighth of a second, which takes a piece a cell or two further in an arcade game. */
export function ticksPerMove({ ticksPerSecond }: KindInfo): number {
  return Math.max(1, Math.round((ticksPerSecond ?? 0) / 8));
}
