import { z } from 'zod';
import type { Board } from '../../domain/game/definition/board.js';
import { MAX_INPUTS_PER_GAME } from '../../domain/game/engine/engine.js';
import type { Replay } from '../../domain/game/formats/replay.js';
import type { Palette } from './paint.js';

/** `options` are the keyword arguments that were given in Python. */
export type OpenEnvironment = (options: unknown, warn: Warn) => Environment | Promise<Environment>;

/** Gives a warning in Python, once for each text. */
export type Warn = (message: string) => void;

/** A game as a learning agent meets it. */
export interface Environment {
  /** The input that each action stands for. Null is no input. */
  readonly actions: readonly (object | null)[];
  /** The last two sides are rows and columns. A game without a board has no grid. */
  readonly grid: { readonly shape: readonly number[]; readonly high: number } | null;
  /** The names of the numbers in an observation's `state`. */
  readonly features?: readonly string[];
  /** The names of the numbers that go into `info`. */
  readonly figures: readonly string[];
  /** The numbers of the levels that `start` takes. */
  readonly levels?: readonly number[];
  readonly maxSteps: number;
  /** The pace of a recording. */
  readonly stepsPerSecond: number;
  readonly palette: Palette;
  start(seed: number, level?: number): Episode;
}

export interface Episode {
  readonly isOver: boolean;
  /** Returns the reward. */
  step(action: number): number;
  observe(into: Observation): void;
  /** What the agent's seat sees, as the API would show it. */
  view(): { readonly board: Board; readonly state: unknown };
  picture(): Picture;
  replay(): Replay;
}

/** `grid` and `mask` are all zeros when an episode gets them. */
export interface Observation {
  readonly grid: Uint8Array;
  readonly state: Float32Array;
  readonly mask: Uint8Array;
  readonly figures: Int32Array;
}

export interface Picture {
  /** The board, with all that moves drawn on it. */
  readonly rows: Board;
  readonly caption: string;
}

/** The order of the actions in every built-in game. */
export const CLOCKWISE = ['up', 'right', 'down', 'left'] as const;

export const TURN_STEPS_PER_SECOND = 4;

export const MaxSteps = z.int().min(1).max(MAX_INPUTS_PER_GAME);

/** Rows and columns. */
export const Size = z.tuple([z.int().min(1).max(1024), z.int().min(1).max(1024)]);
