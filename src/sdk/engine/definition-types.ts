import type { z } from 'zod';
import type { Definition } from '../../domain/game/definition/definition.js';
import type { EventSchemas, GameEvent, TypeIn } from '../../domain/game/definition/event.js';

export type SetupOf<D extends Definition> = z.input<NonNullable<D['setup']>>;
export type InputOf<D extends Definition> = z.input<D['input']>;
export type StateOf<D extends Definition> = z.output<D['view']>;
export type EventOf<D extends Definition> = Definition extends D
  ? GameEvent
  : EventIn<NonNullable<D['events']>>;

/** A kind with no setup has an object schema that allows no field, which would also forbid the common fields. */
export type SetupFields<D extends Definition> = [SetupOf<D>[string]] extends [never] ? unknown : SetupOf<D>;

/** The whole state, of which `StateOf` is only what a viewer gets. */
export type WholeStateOf<D extends Definition> = ReturnType<D['start']>;

type EventIn<Events> = Events extends readonly (infer Type extends string)[]
  ? [Type] extends [never]
    ? never
    : GameEvent<Type>
  : Events extends EventSchemas
    ? { [Type in TypeIn<Events>]: GameEvent<Type> & DataIn<Events[Type]> }[TypeIn<Events>]
    : never;

type DataIn<Schema> = Schema extends z.ZodType ? { readonly data: z.output<Schema> } : unknown;
