import type { Definition } from '../../domain/game/definition/definition.js';
import type { BotStrength } from '../../domain/game/seating.js';
import type { EventOf, InputOf, SetupFields, StateOf } from '../engine/definition-types.js';
import type * as Api from './generated/types.gen.js';

interface GeneratedTypes<Game, Frame, Move, MoveResult> {
  game: Game;
  frame: Frame;
  move: Move;
  report: Omit<MoveResult, 'game'>;
}

/** The kinds whose types come from the OpenAPI document. Any other kind gets its types from its definition. */
export interface Kinds {
  sokoban: GeneratedTypes<Api.SokobanGame, Api.SokobanFrame, Api.SokobanMoveInput, Api.SokobanMoveResult>;
  pacman: GeneratedTypes<Api.PacmanGame, Api.PacmanFrame, Api.TickMoveInput, Api.PacmanMoveResult>;
  xonix: GeneratedTypes<Api.XonixGame, Api.XonixFrame, Api.TickMoveInput, Api.XonixMoveResult>;
}

export type Kind = keyof Kinds;
export type GameOf<K extends Kind> = Kinds[K]['game'];
export type FrameOf<K extends Kind> = Kinds[K]['frame'];
export type MoveOf<K extends Kind> = Kinds[K]['move'];

/** The fields that a game of any kind has. */
export interface AnyGame extends Omit<Api.PacmanGame, 'kind' | 'setup' | 'state' | 'legalInputs'> {
  kind: string;
  setup: Record<string, unknown>;
  state: Record<string, unknown>;
  legalInputs: Record<string, unknown>[];
}

export interface AnyFrame extends Omit<Api.PacmanFrame, 'state' | 'legalInputs' | 'events'> {
  state: Record<string, unknown>;
  legalInputs: Record<string, unknown>[];
  events: (Omit<Api.PacmanEvent, 'type'> & { type: string; text?: string; data?: unknown })[];
}

/** The types of one kind's games, frames, moves and move reports. */
export interface PlayTypes {
  game: AnyGame;
  frame: AnyFrame;
  move: object;
  report: object;
}

export type TickMoveReport = Omit<Api.PacmanMoveResult, 'game'>;

type Output<Schema> = Schema extends Definition['view'] ? Schema['_zod']['output'] : never;

/** Picks `Turn` or `Tick` by the definition's pace, or their union if the pace is unknown. */
type ByPace<D extends Definition, Turn, Tick> = Definition extends D
  ? Turn | Tick
  : [NonNullable<D['ticksPerSecond']>] extends [never]
    ? Turn
    : Tick;

interface Visible<D extends Definition> {
  state: StateOf<D>;
  legalInputs: Output<D['input']>[];
}

/** The `PlayTypes` of a definition. */
export interface TypesOf<D extends Definition> {
  game: Omit<AnyGame, 'kind' | 'setup' | keyof Visible<D>> &
    Visible<D> & { kind: D['kind']; setup: Output<D['setup']> };
  frame: Omit<AnyFrame, 'events' | keyof Visible<D>> & Visible<D> & { events: EventOf<D>[] };
  move: InputOf<D> &
    ByPace<D, Pick<Api.WriteInput, 'expectedRevision'>, Omit<Api.TickMoveInput, 'direction'>>;
  report: ByPace<D, { events: EventOf<D>[] }, TickMoveReport>;
}

/** A game of a built-in kind or of one of the definitions `D`. It narrows by its `kind`. */
export type KnownGame<D extends Definition = never> =
  Api.Game | (D extends unknown ? TypesOf<D>['game'] : never);

type Seating<D extends Definition> = {
  /** The number of seats. The default is the kind's minimum. */
  seats?: number;
  ranked?: boolean;
} & ByPace<
  D,
  {
    /** How long a seat may take over a move. */
    turnSeconds?: number;
  },
  unknown
>;

interface CreateFields extends Pick<Api.CreatePacmanGameInput, 'name' | 'visibility'> {
  /** How many of the last seats go to bots. */
  bots?: number;
  /** Whether anyone may join, with no invite. */
  open?: boolean;
  /** Seeds the random generator. Only an unranked game of one seat takes it. */
  seed?: number;
}

export type CreateOptions<D extends Definition> = SetupFields<D> &
  Seating<D> &
  CreateFields &
  ByPace<
    D,
    { options?: { botStrength?: BotStrength } },
    Pick<Api.CreatePacmanGameInput, 'clock' | 'autopilot'>
  >;

export type MatchOptions<D extends Definition> = SetupFields<D> & Seating<D>;
