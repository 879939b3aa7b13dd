import type { z } from 'zod';
import type { Board } from './board.js';
import type { Emitted, EventSchemas, PlainEvent, TypeIn } from './event.js';

export const OUTCOMES = ['won', 'lost', 'drawn'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** A game's only source of chance. No draw reveals a later one. */
export interface Random {
  /** A whole number from 0 to `count` − 1. */
  pick(count: number): number;
  /** A new array with the same items. */
  shuffle<Item>(items: readonly Item[]): Item[];
}

export const LEAVE_REASONS = ['left', 'timeout', 'absent'] as const;
export type LeaveReason = (typeof LEAVE_REASONS)[number];

/** It starts with the game, and again whenever `id` changes. */
export interface Timer {
  readonly id: string;
  readonly seconds: number;
}

/** A view is copied before it is sent, so `show` may return read-only data. */
type Shown<T> = T extends object ? { readonly [Key in keyof T]: Shown<T[Key]> } : T;

/** With a list of types, `Schemas` is inferred as its constraint, which would let any type pass. */
type DataEvents<EventType, Schemas extends EventSchemas> = string extends EventType
  ? Emitted<Schemas>
  : [EventType] extends [never]
    ? Emitted<Schemas>
    : never;

export interface StartContext<Setup> {
  readonly setup: Setup;
  /** The number of seats. */
  readonly seats: number;
  readonly random: Random;
}

/** What every function that changes the state is given. `WithData` are the events that have a schema. */
export interface Context<EventType extends string = string, WithData = never> {
  readonly random: Random;
  readonly emit: (event: PlainEvent<EventType> | WithData) => void;
}

export interface MoveContext<EventType extends string = string, WithData = never> extends Context<
  EventType,
  WithData
> {
  readonly seat: number;
  /** Throws. The move changes nothing, and its player is told the message. */
  readonly refuse: (message: string) => never;
}

export interface LeaveContext<EventType extends string = string, WithData = never> extends Context<
  EventType,
  WithData
> {
  readonly seat: number;
  readonly reason: LeaveReason;
}

export interface TickContext<EventType extends string = string, WithData = never> extends Context<
  EventType,
  WithData
> {
  /** The number of this tick. The first is 1. */
  readonly tick: number;
}

export interface BotContext {
  readonly seat: number;
  /** The bot's own generator, which reveals nothing of the game's draws. */
  readonly random: Random;
}

/**
 * Everything that defines a game. Its rules must not use a clock, `Math.random`, or functions such as `Math.sin` and
 * `Math.pow`, which differ between JavaScript engines: `math` has those. Seats are numbered from 0.
 */
export interface Definition<
  Setup extends z.ZodObject = z.ZodObject,
  Input extends z.ZodObject = z.ZodObject,
  View extends z.ZodObject = z.ZodObject,
  State = unknown,
  EventType extends string = string,
  Rate extends number | undefined = number | undefined,
  Schemas extends EventSchemas = string extends EventType ? EventSchemas : never,
  Kind extends string = string,
> {
  /** `connect-four` is served at `/v1/connect-four/games`, and as `ConnectFourGame` in GraphQL. */
  readonly kind: Kind;
  readonly title: string;
  readonly description?: string;
  /** How to play, as plain text. */
  readonly help?: string;
  /** 1 by default. A change that alters any outcome is a new version, and the old one stays for its games. */
  readonly version?: number;
  /** From 1 to 16. One by default. */
  readonly seats?: { readonly min: number; readonly max: number };
  readonly setup?: Setup;
  readonly input: Input;
  /** What viewers get as `state`. */
  readonly view: View;
  /**
   * True: `show` and `board` get the viewer's seat, and the state never leaves the server. False: the state hides
   * nothing, so synced play may always send it. If it is not set, the state is kept back while the game is sealed.
   */
  readonly secret?: boolean;
  /** In a secret turn game, nothing tells a viewer that another seat may move or has moved. */
  readonly hideTurns?: boolean;
  /** The types of its events: a list, or an object from each type to the schema of its `data`, or null for none. */
  readonly events?: readonly EventType[] | Schemas;
  /** Those of the events after which a running game is saved at once, rather than within a second. */
  readonly milestones?: readonly NoInfer<EventType | TypeIn<Schemas>>[];
  /** Gives a kind of one seat with a score a daily challenge: the same setup and draws for everyone, and one attempt. */
  readonly daily?: boolean;
  /** Which score is best. `highest` by default. */
  readonly scoreOrder?: 'highest' | 'lowest';
  /** What a missed `turnSeconds` deadline does: lose the seat (`forfeit`, the default), or have the bot play that move. */
  readonly onTimeout?: 'forfeit' | 'bot';
  /** The least time that a turn bot takes over a move, so that people can follow. 0 by default. */
  readonly botSeconds?: number;
  /** For a tick game. It divides 60. */
  readonly ticksPerSecond?: Rate;
  /** What a second real-time move for one tick does: take the next tick (`queue`, the default), or replace the first. */
  readonly inputMode?: 'queue' | 'latest';

  /** Returns the first state, which must be plain JSON. `apply`, `tick` and the hooks change it in place. */
  start(context: StartContext<z.output<Setup>>): State;
  /** Makes a move in a turn game. */
  apply?(
    state: NoInfer<State>,
    input: z.output<Input>,
    context: NoInfer<MoveContext<EventType, DataEvents<EventType, Schemas>>>,
  ): void;
  /** A turn game's seats that may move now. By default, all that are undecided. */
  toMove?(state: NoInfer<State>): readonly number[];
  /**
   * Plays one tick. A tick game has this in place of `apply`. `inputs[seat]` is the input that acts on this tick, if
   * any.
   */
  tick?(
    state: NoInfer<State>,
    inputs: readonly (z.output<Input> | undefined)[],
    context: NoInfer<TickContext<EventType, DataEvents<EventType, Schemas>>>,
  ): void;
  /** A turn game's running timer, or null for none. While one runs, `toMove` may be empty. */
  timer?(state: NoInfer<State>): Timer | null;
  /** The timer has run out. If its `id` is unchanged afterwards, it starts again. */
  onTimer?(state: NoInfer<State>, context: NoInfer<Context<EventType, DataEvents<EventType, Schemas>>>): void;
  /** With this, an unranked game takes more players after its start. `seat` is the new, highest one. */
  onJoin?(
    state: NoInfer<State>,
    context: NoInfer<MoveContext<EventType, DataEvents<EventType, Schemas>>>,
  ): void;
  /** With this, a seat that leaves does not forfeit, and no bot steps in: the rules decide. */
  onLeave?(
    state: NoInfer<State>,
    context: NoInfer<LeaveContext<EventType, DataEvents<EventType, Schemas>>>,
  ): void;
  /**
   * Returns an outcome for each seat, with null for one that is undecided, or just null if all are. The game ends when
   * none is. A decided seat is final.
   */
  outcome(state: NoInfer<State>): readonly (Outcome | null)[] | null;
  /** A seat's team, as a number. Ratings and forfeits go by team. One team for all makes a co-operative game. */
  team?(seat: number, seats: number): number;
  /** A whole number. With one seat it gives a leaderboard. */
  score?(state: NoInfer<State>, seat: number): number;
  /**
   * Returns what this viewer sees, by default the state itself. Fields that `view` does not declare are removed. `seat`
   * is null unless the game is secret.
   */
  show?(state: NoInfer<State>, seat: number | null): Shown<z.input<View>>;
  board?(state: NoInfer<State>, seat: number | null): Board;
  /** The inputs that are open to a seat, which is enough to give the game a bot. */
  legal?(state: NoInfer<State>, seat: number): readonly z.input<Input>[];
  /**
   * For the default bot of a turn game. Returns a state that `seat` cannot tell from this one, with all that is hidden
   * from it dealt anew. `state` is a copy, which it may change and return.
   */
  resample?(state: NoInfer<State>, seat: number, random: Random): NoInfer<State>;
  /** A move in words. */
  label?(input: z.output<Input>): string;
  /** A view in words, for agents and screen readers. It gets only what that viewer sees. */
  describe?(view: z.output<View>, seat: number | null): string;
  /** Returns the bot's move. In a tick game it may return undefined. */
  bot?(state: NoInfer<State>, context: BotContext): z.input<Input> | undefined;
}

/** Only infers the types. A definition is checked when it is served or played. */
export function defineGame<
  Input extends z.ZodObject,
  View extends z.ZodObject,
  State,
  Setup extends z.ZodObject = z.ZodObject<Record<string, never>>,
  const EventType extends string = never,
  Rate extends number | undefined = undefined,
  Schemas extends EventSchemas = never,
  Kind extends string = string,
>(
  definition: Definition<Setup, Input, View, State, EventType, Rate, Schemas, Kind>,
): Definition<Setup, Input, View, State, EventType, Rate, Schemas, Kind> {
  return definition;
}
