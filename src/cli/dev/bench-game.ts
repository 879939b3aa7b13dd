import { at } from '../../domain/common/at.js';
import { GridcadeError, invalidField } from '../../domain/common/errors.js';
import { finish } from '../../domain/common/work.js';
import type { GameEvent } from '../../domain/game/definition/event.js';
import type { Engine } from '../../domain/game/engine/engine.js';
import { keyFor, openEngine } from '../../domain/game/engine/implementation.js';
import { type LogEntry, START } from '../../domain/game/engine/log-entry.js';
import { departureOf, seatsIn } from '../../domain/game/engine/roster.js';
import type { Rules } from '../../domain/game/engine/rules.js';
import { Game } from '../../domain/game/game.js';
import { FREE_SEAT } from '../../domain/game/seating.js';
import { newSeating } from '../../domain/game/table.js';
import { LocalGame } from '../../sdk/engine/local-game.js';
import type { BenchClock } from './bench-clock.js';
import type { Table } from './protocol.js';
import { replayLog } from './replay-log.js';

/** A game's history and how far it goes, in entries or in ticks. */
export interface Past {
  readonly history: readonly LogEntry[];
  readonly end: number;
}

export const NO_PAST: Past = { history: [], end: 0 };

/** An entry or an event, at the point of the game just after it. */
export interface Happening {
  readonly point: number;
  readonly what: LogEntry | GameEvent;
}

/**
 * The workbench's game under one version of the rules. It is the `Game` of a server, with nobody's rights to check and
 * nothing to save. Going back, or to other rules, makes a new one from `past`.
 */
export class BenchGame {
  readonly game: Game;
  readonly happenings: Happening[] = [];
  /** Why the rules stopped short of the point that was asked for. */
  refusal: string | undefined;
  /** The entries so far, in the order in which they were accepted. */
  readonly entries: LogEntry[];
  /** The past that it was made from, which goes on beyond this point until something else is played. */
  private rewound: Past | undefined;
  private unseen: GameEvent[] = [];

  /** Throws if the rules refuse the setup, or fail. */
  constructor(
    readonly rules: Rules,
    readonly table: Table,
    private readonly clock: BenchClock,
    past = NO_PAST,
    point = past.end,
  ) {
    const { seats, seed } = table;
    const key = keyFor(rules, seed, '');
    const setup = rules.readSetup(table.setup, { seed, key: key ?? '', ranked: false });
    const isTurnGame = rules.pace === 'turn';
    let count = 0;
    const { engine, entries, refusal, fault } = replayLog(
      rules,
      { setup, seats, key },
      isTurnGame ? past.history.slice(0, point) : past.history,
      isTurnGame ? 0 : point,
      (what) =>
        this.happenings.push({
          what,
          point: isTurnGame ? ('type' in what ? count : ++count) : (what.tick ?? 0),
        }),
    );
    if (fault) throw fault;
    this.entries = entries;
    this.refusal = refusal;
    this.rewound = past;
    this.game = this.seatPlayers(engine);
  }

  get engine(): Engine {
    return this.game.engine;
  }

  get point(): number {
    return this.rules.pace === 'turn' ? this.entries.length : this.engine.tick;
  }

  get past(): Past {
    if (this.rewound) return this.rewound;
    const blank = openEngine(this.rules, this.engine.start);
    return { history: finish(blank.history(this.entries))(START, Infinity), end: this.point };
  }

  /** The entries that a step back has taken away. */
  get ahead(): Past {
    const { history, end } = this.rewound ?? { history: [], end: this.point };
    return { history: history.slice(this.entries.length), end };
  }

  /** In a tick game, the input acts on `atTick`. A held one replaces any other for that tick. */
  move(seat: number, given: object, atTick: number, isHeld: boolean): void {
    const { game, rules } = this;
    this.checkSeat(seat);
    this.engine.checkNotOver();
    const input = rules.readStrictInput(given, []);
    this.change((events) => {
      if (rules.pace === 'turn') return void finish(game.takeTurn(seat, input, events));
      const { ticking } = game;
      const tick = isHeld || rules.inputMode === 'latest' ? atTick : ticking.freeTick(seat, atTick);
      game.steer([ticking.moveOf(seat, input, tick)]);
    });
  }

  playBot(seat: number): void {
    const { engine, rules } = this;
    const input = engine.watched(() => LocalGame.after(engine.clone(), this.entries).playBot(seat));
    this.change((events) => finish(this.game.takeTurn(seat, rules.readInput(input ?? {}), events, 'bot')));
  }

  step(): void {
    this.change((events) => this.game.step(events));
  }

  fireTimer(): void {
    const { table } = this.game;
    const { timer } = table.seating;
    if (!timer) throw new GridcadeError('WRONG_CLOCK', 'No timer is running.');
    this.clock.skipTo(timer.dueAt);
    this.change(() => table.actOnOverdue(timer.dueAt));
  }

  join(): void {
    this.change(() => this.game.table.addSeat(this.playerIn(this.game, this.engine.seats)));
  }

  leave(seat: number): void {
    this.checkSeat(seat);
    this.change(() => this.game.table.leave(seat));
  }

  /** A seat that has forfeited keeps its bot, as on a server. */
  handToBots(chosen: ReadonlySet<number>): void {
    const { game, rules, engine } = this;
    const seats = game.table.seating.seats.map((it, seat) => ({
      ...it,
      bot: rules.hasBot && (departureOf(engine.roster, seat)?.isForfeit ?? chosen.has(seat)),
    }));
    game.table.change({ seats });
    if (rules.pace === 'tick' && !game.table.isShared) game.update({ autopilot: at(seats, 0).bot });
  }

  /** Returns the events since the last call. */
  takeEvents(): GameEvent[] {
    return this.unseen.splice(0);
  }

  private change(play: (events: GameEvent[]) => unknown): void {
    const { game, rules, engine } = this;
    const events: GameEvent[] = [];
    engine.watched(() => play(events));
    if (engine.fault !== undefined) throw rules.fault(engine.fault);
    events.push(...game.takeEvents());
    this.rewound = this.refusal = undefined;
    for (const what of game.log.takeRecords().flatMap(({ input }) => rules.format.fromRecord(input))) {
      this.entries.push(what);
      this.happenings.push({ what, point: rules.pace === 'turn' ? this.point : what.tick });
    }
    this.happenings.push(...events.map((what) => ({ what, point: this.point })));
    this.unseen.push(...events);
  }

  private seatPlayers(engine: Engine): Game {
    const { clock, rules } = this;
    const maxSeats = rules.definition.onJoin ? rules.seats.max : undefined;
    const terms = { invite: null, open: false, match: null, turnSeconds: null, maxSeats };
    const seats = seatsIn(engine).map((seat) => ({ ...FREE_SEAT, playerId: String(seat) }));
    const origin = {
      id: 'workbench',
      clock: rules.pace === 'turn' ? 'turn' : 'realtime',
      ranked: false,
      source: 'created',
      createdAt: 0,
    } as const;
    const options = { name: null, visibility: 'public', autopilot: false, playerId: '0' } as const;
    const game = finish(
      Game.create(engine, [], origin, { ...options, seating: newSeating(terms, seats, clock) }, clock),
    );
    game.isConnected = () => true;
    for (const seat of seatsIn(engine)) this.playerIn(game, seat);
    if (!engine.isOver) game.resume();
    game.table.restartClocks();
    return game;
  }

  private playerIn(game: Game, seat: number): string {
    return game.cachePlayerName({ id: String(seat), name: `Player ${seat}` }).id;
  }

  private checkSeat(seat: number): void {
    if (seat >= this.engine.seats) throw invalidField('seat', `Must be from 0 to ${this.engine.seats - 1}`);
  }
}
