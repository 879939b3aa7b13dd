import { z } from 'zod';
import { GridcadeError, invalidField } from '../../domain/common/errors.js';
import { check } from '../../domain/common/field-errors.js';
import { finish } from '../../domain/common/work.js';
import {
  chooseMove,
  MAX_HISTORY,
  MAX_THINKING_MS,
  type Memory,
  needsPast,
  type Question,
} from '../../domain/game/bots/turn-bot.js';
import type { Board } from '../../domain/game/definition/board.js';
import {
  type Definition,
  LEAVE_REASONS,
  type LeaveReason,
  type Timer,
} from '../../domain/game/definition/definition.js';
import type { GameEvent } from '../../domain/game/definition/event.js';
import type { Engine, PlayStatus } from '../../domain/game/engine/engine.js';
import { keyFor, MAX_SEED, newEngine, openEngine, rulesOf } from '../../domain/game/engine/implementation.js';
import { KeyedRandom, keyFrom } from '../../domain/game/engine/keyed-random.js';
import { type LogEntry, type ServerEntry, START } from '../../domain/game/engine/log-entry.js';
import { seatsIn } from '../../domain/game/engine/roster.js';
import type { Standing } from '../../domain/game/engine/standings.js';
import { ticking } from '../../domain/game/engine/tick-engine.js';
import { TurnEngine } from '../../domain/game/engine/turn-engine.js';
import { type Replay, writeReplay } from '../../domain/game/formats/replay.js';
import { BOT_STRENGTHS, type BotStrength } from '../../domain/game/seating.js';
import { eventsFor } from '../../domain/game/views/projection.js';
import type { EventOf, InputOf, SetupFields, StateOf, WholeStateOf } from './definition-types.js';

export interface LocalOptions {
  /** The number of seats. By default it is the least that the game takes. */
  readonly seats?: number | undefined;
  /** The same seed and inputs give the same game, here and on a server. Random by default. */
  readonly seed?: number | undefined;
}

export interface BotOptions {
  /** `hard` by default. */
  readonly strength?: BotStrength | undefined;
  /** Seeds the bot's own chance. By default that follows from the game and its position. */
  readonly seed?: number | undefined;
  /** With this, it never looks at the time, so the same seed gives the same move. By default it thinks as on a server. */
  readonly playouts?: number | undefined;
}

const BotOptions = z.strictObject({
  strength: z.enum(BOT_STRENGTHS).default('hard'),
  seed: z.int().optional(),
  playouts: z.int().min(1).optional(),
});

/** A game as the API shows it. Later play does not change it. */
export interface LocalView<D extends Definition = Definition> {
  readonly board: Board;
  readonly state: StateOf<D>;
  readonly status: PlayStatus;
  /** Null in a turn game. */
  readonly tick: number | null;
  readonly timer: Timer | null;
  readonly seats: readonly LocalSeat[];
  /** It names every seat, also in a game that hides its turns. */
  readonly toMove: readonly number[];
  readonly legalInputs: readonly z.output<D['input']>[];
  readonly legalLabels: readonly string[];
  readonly description: string | null;
}

interface LocalSeat extends Standing {
  readonly seat: number;
  readonly team: number | null;
  readonly left: boolean;
  readonly leftReason: LeaveReason | null;
}

/** The entries so far, latest first. The list is immutable, so clones share it however long it is. */
interface Trail {
  readonly move: LogEntry;
  readonly earlier: Trail | undefined;
}

/** A definition played in this process, as a server would play it. */
export class LocalGame<D extends Definition = Definition> {
  readonly kind: string;

  constructor(
    private readonly engine: Engine,
    private trail?: Trail,
    /** The game as it began, if that was from a given state. */
    private readonly given?: Engine,
    /** Of each seat's bot. */
    private readonly memories: (Memory | undefined)[] = [],
  ) {
    this.kind = engine.rules.kind;
  }

  static after<D extends Definition>(engine: Engine, moves: readonly LogEntry[]): LocalGame<D> {
    return new LocalGame(
      engine,
      moves.reduce<Trail | undefined>((earlier, move) => ({ move, earlier }), undefined),
    );
  }

  /** Why the game was aborted: what its rules threw, or that nobody was to move. */
  get fault(): unknown {
    return this.engine.fault;
  }

  /**
   * A turn is played at once, by default by the first seat that is to move. In a tick game the input acts on the next
   * tick, or on `atTick` if that is later, and is seat 0's by default. A refusal throws, and changes nothing.
   */
  input(
    input: InputOf<D>,
    { seat, atTick }: { seat?: number; atTick?: number } = {},
  ): { events: EventOf<D>[] } {
    if (this.engine.isFinal) this.engine.checkNotOver();
    return this.enter(check(this.engine.rules.strictInput, input), seat, atTick);
  }

  /** Lets `ticks` pass, and returns what happened. Time stops when the game ends. */
  step(ticks = 1): EventOf<D>[] {
    const engine = ticking(this.engine);
    checkCount('ticks', ticks);
    engine.checkTimeFor(ticks);
    const events: GameEvent[] = [];
    for (const last = engine.tick + ticks; engine.tick < last && !engine.isOver;) engine.step(events);
    return eventsFor(events, this.usualViewer) as EventOf<D>[];
  }

  /** Lets the running timer run out. Returns the events that a spectator gets, as `leave` does. */
  fireTimer(): { events: EventOf<D>[] } {
    const { engine } = this;
    engine.checkNotOver();
    if (!engine.timer) throw new GridcadeError('WRONG_CLOCK', 'No timer is running.');
    return this.enterOwn({ tick: engine.tick, timer: engine.timer.id }, this.usualViewer);
  }

  /** Adds a seat to the game, as `onJoin` allows. A refusal throws, and changes nothing. */
  join(): { seat: number; events: EventOf<D>[] } {
    const { tick, seats: seat } = this.engine;
    return { seat, ...this.enterOwn({ tick, join: seat }, seat) };
  }

  /** The seat forfeits, or `onLeave` decides. It changes nothing for a seat that is decided or has left. */
  leave(seat: number, reason: LeaveReason = 'left'): { events: EventOf<D>[] } {
    const { engine } = this;
    this.checkSeat(seat);
    check(z.enum(LEAVE_REASONS), reason, ['reason']);
    engine.checkNotOver();
    if (engine.seats === 1 && !engine.rules.definition.onJoin)
      throw new GridcadeError('FORBIDDEN', 'This is for games of several seats.');
    if (!engine.isContending(seat)) return { events: [] };
    const isDeserted = seatsIn(engine).every((other) => other === seat || !engine.isContending(other));
    return this.enterOwn(engine.departureOf([seat], reason, isDeserted), this.usualViewer);
  }

  /** Lets the game's bot make a move for the seat, and returns it. A tick game's bot may have none for this tick. */
  playBot(seat: number, options: BotOptions = {}): z.output<D['input']> | undefined {
    const { engine } = this;
    this.checkSeat(seat);
    if (!engine.rules.hasBot)
      throw invalidField('seat', 'This kind of game has no bot. Give it legal or bot');
    const { seed = `${engine.start.key} ${engine.position}`, ...effort } = check(BotOptions, options);
    const key = keyFrom('bot', seed, seat);
    const chosen =
      engine instanceof TurnEngine
        ? this.think(engine, { seat, key, ...effort })
        : ticking(engine).pilot(seat, new KeyedRandom(key))();
    if (!chosen) return undefined;
    const input = engine.rules.readInput(chosen);
    this.enter(input, seat);
    return structuredClone(input) as z.output<D['input']>;
  }

  /** All the events so far that this seat has got. The default is as for `view`. */
  events(seat: number | null = this.usualViewer): EventOf<D>[] {
    const { engine } = this;
    if (seat !== null) this.checkSeat(seat);
    const events: GameEvent[] = [];
    const earlier = this.given?.clone() ?? openEngine(engine.rules, engine.start);
    finish(earlier.follow(this.moves(), engine.tick, events));
    return eventsFor(events, seat) as EventOf<D>[];
  }

  /** With no seat, it is what a spectator sees; but a game of one seat is seen by its player. */
  view(seat: number | null = this.usualViewer): LocalView<D> {
    const { engine } = this;
    if (seat !== null) this.checkSeat(seat);
    const { board, state } = engine.view(seat);
    const legalInputs = engine.legalInputs(seat);
    return {
      board,
      state: state as StateOf<D>,
      status: engine.status,
      tick: engine.shownTick,
      timer: engine.timer,
      seats: engine.standings().map((standing, seat) => ({
        seat,
        team: engine.teamOf(seat),
        left: engine.hasLeft(seat),
        leftReason: engine.leftReason(seat),
        ...standing,
      })),
      toMove: engine.toMove,
      legalInputs: legalInputs as z.output<D['input']>[],
      legalLabels: engine.labelsOf(legalInputs),
      description: engine.describe(seat),
    };
  }

  /** A copy that is played independently of this game. */
  clone(): LocalGame<D> {
    return new LocalGame(this.engine.clone(), this.trail, this.given, [...this.memories]);
  }

  /** The game so far, as a file that a server verifies and imports. Its holder may edit it. */
  replay(): Replay {
    if (this.given) throw invalidField('state', 'A game that began from a given state has no replay');
    return structuredClone(finish(writeReplay(this.engine, this.moves())));
  }

  /** @internal Plays an input that has already been checked. */
  enter(input: object, givenSeat?: number, atTick = 0): { events: EventOf<D>[] } {
    const { engine } = this;
    const seat = givenSeat ?? engine.toMove[0] ?? 0;
    this.checkSeat(seat);
    checkCount('atTick', atTick);
    const move = engine.moveOf(seat, input, atTick);
    const events: GameEvent[] = [];
    const { report } = finish(engine.enter(move, events));
    if (engine.needsLog) this.trail = { move, earlier: this.trail };
    return { ...report, events: eventsFor(events, seat) as EventOf<D>[] };
  }

  private get usualViewer(): number | null {
    return this.engine.seats === 1 ? 0 : null;
  }

  private think(engine: TurnEngine, question: Question): object | undefined {
    const memory = this.memories[question.seat];
    const knowsPast = needsPast(engine.rules) && !this.given && engine.position <= MAX_HISTORY;
    const past = knowsPast ? { memory, entries: this.moves().slice(memory?.history.length) } : undefined;
    const startMs = performance.now();
    const answer = finish(
      chooseMove(engine, { ...question, past }, () => (performance.now() - startMs) / MAX_THINKING_MS),
    );
    this.memories[question.seat] = answer.memory;
    return answer.input;
  }

  private enterOwn(entry: ServerEntry, viewer: number | null): { events: EventOf<D>[] } {
    const events: GameEvent[] = [];
    this.engine.tryServerEntry(entry, events);
    this.trail = { move: entry, earlier: this.trail };
    return { events: eventsFor(events, viewer) as EventOf<D>[] };
  }

  private moves(): LogEntry[] {
    const { engine } = this;
    const logged: LogEntry[] = [];
    for (let link = this.trail; link; link = link.earlier) logged.push(link.move);
    logged.reverse();
    return finish(engine.history(logged))(START, engine.position);
  }

  private checkSeat(seat: number): void {
    const { seats } = this.engine;
    if (!Number.isInteger(seat) || seat < 0 || seat >= seats)
      throw invalidField('seat', `Must be from 0 to ${seats - 1}`);
  }
}

/** Starts a game of any definition. Its setup's fields stand beside `seats` and `seed`. A test may give it a `state`. */
export function createGame<D extends Definition>(
  definition: D,
  options?: Partial<SetupFields<D>> & LocalOptions,
  { state }: { readonly state?: WholeStateOf<D> } = {},
): LocalGame<D> {
  const rules = rulesOf(definition);
  const { seats = rules.seats.min, seed, ...given }: LocalOptions = options ?? {};
  const Options = z.object({
    seats: z.int().min(rules.seats.min).max(rules.seats.max),
    seed: z.int().min(0).max(MAX_SEED).optional(),
  });
  check(Options, { seats, seed });
  const random = crypto.getRandomValues(new Uint32Array(8));
  const key = keyFrom(...random);
  const setup = rules.readSetup(given, { seed: seed ?? (random[0] ?? 0) >>> 1, key, ranked: false });
  const start = { setup, seats, key: keyFor(rules, seed, key) };
  if (state === undefined) return new LocalGame(openEngine(rules, start));
  const engine = newEngine(rules, start, {
    state: JSON.parse(JSON.stringify(state)),
    inputCount: 0,
    pending: [],
  });
  return new LocalGame(engine, undefined, engine.clone());
}

/** Not a schema, as a search calls this millions of times. */
function checkCount(field: string, value: number): void {
  if (!Number.isInteger(value) || value < 0) throw invalidField(field, 'Must be a whole number, 0 or more');
}
