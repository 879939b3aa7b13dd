// What the workbench's page and the process behind it say to each other.
import { z } from 'zod';
import type { GameEvent } from '../../domain/game/definition/event.js';
import { MAX_SEED } from '../../domain/game/engine/implementation.js';
import type { Moment } from '../../domain/game/views/frame.js';

const MAX_LATENCY_MS = 2000;
const Count = z.int().min(0);
const Fields = z.record(z.string(), z.unknown());

const Table = z.object({ kind: z.string(), seats: Count, seed: Count.max(MAX_SEED), setup: Fields });

/** The options with which the workbench's game is created. */
export type Table = z.output<typeof Table>;

export const Command = z.discriminatedUnion('type', [
  Table.extend({ type: z.literal('start') }),
  z.object({ type: z.literal('move'), seat: Count, input: Fields, isHeld: z.boolean() }),
  z.object({ type: z.literal('bot'), seat: Count, isOn: z.boolean() }),
  z.object({ type: z.literal('leave'), seat: Count }),
  z.object({ type: z.enum(['join', 'fireTimer']) }),
  z.object({ type: z.literal('copyTest') }),
  z.object({ type: z.literal('run'), isOn: z.boolean() }),
  z.object({ type: z.literal('goTo'), point: Count }),
  z.object({ type: z.literal('predict'), latencyMs: Count.max(MAX_LATENCY_MS) }),
  z.object({ type: z.literal('drawingFailed'), build: z.string(), message: z.string(), stack: z.string() }),
]);
export type Command = z.output<typeof Command>;

/** What one seat or the spectator sees. After a jump, `past` has all the earlier events that they got. */
export interface Sight extends Omit<Moment, 'scene' | 'stamp'> {
  readonly events: readonly GameEvent[];
  readonly jump: boolean;
  readonly past: readonly GameEvent[];
}

export interface LogLine {
  /** The point of the game just after it. */
  readonly point: number;
  readonly text: string;
  readonly isEvent: boolean;
}

/** What no player sees. A point is a number of entries in a turn game, and a tick otherwise. */
export interface Inspection {
  readonly state: unknown;
  readonly point: number;
  /** It lies beyond `point` after a step back, until the game is played on. */
  readonly end: number;
  readonly lines: readonly LogLine[];
  readonly isRunning: boolean;
  readonly timer: { readonly id: string; readonly seconds: number } | null;
  readonly canJoin: boolean;
  /** Set if edited rules have stopped the game short of where it was. */
  readonly refusal: string | null;
}

export interface CheckReport {
  readonly status: 'running' | 'passed' | 'failed';
  readonly text: string;
}

export interface Health {
  /** Why the saved files are not the ones that run. */
  readonly buildFault: string | null;
  /** What the running rules or the drawing last threw. */
  readonly playFault: string | null;
  readonly check: CheckReport;
}

export type Message =
  | { readonly type: 'table'; readonly build: string; readonly table: Table }
  | { readonly type: 'sights'; readonly sights: readonly Sight[] }
  | { readonly type: 'inspection'; readonly inspection: Inspection }
  | { readonly type: 'health'; readonly health: Health }
  | {
      readonly type: 'reply';
      readonly id: number;
      readonly result?: string | undefined;
      readonly error?: string;
    };
