import type { z } from 'zod';

/** The schema of each type's `data`, or null for a type that has none. */
export type EventSchemas = Readonly<Record<string, z.ZodType | null>>;

/** For a game that lists its events, the compiler infers `EventSchemas` itself, which must add no type. */
export type TypeIn<Schemas> = Schemas extends unknown
  ? string extends keyof Schemas
    ? never
    : keyof Schemas & string
  : never;

export interface EventDetails {
  readonly seat?: number | null | undefined;
  readonly x?: number | null | undefined;
  readonly y?: number | null | undefined;
  readonly points?: number | null | undefined;
  readonly subject?: string | null | undefined;
  /** A line for a log, in which `{0}` stands for the name of seat 0, and `{{` for a brace. */
  readonly text?: string | undefined;
  /** The only seats that get the event. It needs `secret: true`. By default every viewer gets it. */
  readonly to?: readonly number[] | undefined;
}

export interface PlainEvent<Type extends string> extends EventDetails {
  readonly type: Type;
}

type DataOf<Schema> = Schema extends z.ZodType
  ? object extends z.input<Schema>
    ? { readonly data?: z.input<Schema> }
    : { readonly data: z.input<Schema> }
  : unknown;

/** Something for frontends to show or sound. `Events` are the names of a game's events, or their schemas. */
export type Emitted<Events extends string | EventSchemas = string> = [Events] extends [string]
  ? PlainEvent<Events>
  : { [Type in keyof Events & string]: PlainEvent<Type> & DataOf<Events[Type]> }[keyof Events & string];

/** Something that happened in play, for sounds and animations. `x` and `y` name a board cell. */
export interface GameEvent<Type extends string = string> {
  readonly type: Type;
  readonly tick: number | null;
  readonly seat: number | null;
  readonly x: number | null;
  readonly y: number | null;
  readonly points: number | null;
  readonly subject: string | null;
  readonly data?: unknown;
  readonly text?: string;
  /** The projection removes this, and the event itself for other viewers. */
  readonly to?: readonly number[];
}

/** Where events are reported to, such as an array. */
export interface EventSink<Type extends string> {
  push(event: GameEvent<Type>): unknown;
}

export function gameEvent<Type extends string>(
  type: Type,
  {
    tick = null,
    seat = null,
    x = null,
    y = null,
    points = null,
    subject = null,
  }: EventDetails & { tick?: number | null },
): GameEvent<Type> {
  return { type, tick, seat, x, y, points, subject };
}

/** Returns an event's line for a log, with `{0}` replaced by the name of seat 0, and so on. */
export function textOf(
  event: { readonly text?: string | null | undefined },
  names: readonly string[],
): string | undefined {
  return event.text?.replace(/\{\{|\{(\d+)\}/g, (whole, seat?: string) =>
    seat === undefined ? '{' : (names[Number(seat)] ?? whole),
  );
}
