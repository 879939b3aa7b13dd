// The contract between the arcade and a studio's drawing. docs/drawings.md describes it.
import type { Definition } from '../../domain/game/definition/definition.js';
import type { InputOf } from '../engine/definition-types.js';
import type { TypesOf } from './kind-types.js';

/** `HTMLElement`, in a way that also compiles where the DOM's types are absent. */
type Element = typeof globalThis extends { HTMLElement: { prototype: infer It } } ? It : never;

/** A game at one instant, live or replayed, as one viewer sees it. */
export interface Moment<D extends Definition = Definition> extends Pick<
  TypesOf<D>['frame'],
  'state' | 'status' | 'tick' | 'timer' | 'seats' | 'mySeat' | 'toMove' | 'legalInputs' | 'legalLabels'
> {
  readonly board: readonly string[];
  /** False for a spectator and in a replay, where the tools do nothing. */
  readonly canPlay: boolean;
  /** What to call each seat. */
  readonly names: readonly string[];
  /** What has happened since the last moment. */
  readonly events: TypesOf<D>['frame']['events'];
  /** In a turn game, the last 200 events so far, with those of this moment at the end. */
  readonly log: TypesOf<D>['frame']['events'];
  /** True at first and after a seek. Draw it without animating from the last moment. */
  readonly jump: boolean;
}

/** How far a stick is pushed to the right and down, each from -1 to 1. */
export interface Tilt {
  readonly x: number;
  readonly y: number;
}

/** How a drawing plays. None of this does anything for a spectator or in a replay. */
export interface DrawingTools<D extends Definition = Definition> {
  /** Plays an input, and shows the player any refusal. */
  readonly move: (input: InputOf<D>) => void;
  /** Sets a continuous input of a tick game. Only the newest is sent, at most once a tick. */
  readonly hold: (input: InputOf<D>) => void;
  /**
   * Calls `listener` whenever a key goes down or up. `held` has the keys that are down by their position, such as `KeyW`
   * and `ArrowUp`. `typed` is what the key that has just gone down means, such as `w` or `Enter`.
   */
  readonly keys: (listener: (held: ReadonlySet<string>, typed: string | undefined) => void) => void;
  /** Makes an element a stick for a finger or the mouse. It returns to the middle when it is let go. */
  readonly stick: (element: Element, listener: (tilt: Tilt) => void) => void;
}

export interface Drawing<D extends Definition = Definition> {
  show(moment: Moment<D>): unknown;
  /** Stops your timers when the player leaves. */
  dispose?(): void;
}

/** The default export of a drawing's file, which may also export `rules` and `buttons`. */
export type Draw<D extends Definition = Definition> = (
  element: Element,
  tools: DrawingTools<D>,
) => Drawing<D>;
