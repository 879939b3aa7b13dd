import { type Steer, STEERS } from '../domain/model/direction.js';
import { checkLimit, invalidField } from '../domain/model/errors.js';
import type { GameEvent } from '../domain/model/event.js';
import type { Replay } from '../domain/model/replay.js';
import type { TickEngine, TickRules } from '../domain/model/rules.js';
import { MAX_INPUTS_A_GAME, MAX_TICKS_A_GAME } from '../domain/model/tick-game.js';
import { extend, inOrder, type InputTrail } from './input-trail.js';
import { replayOf, viewOf } from './present.js';
import type { SteppedGame, View } from './types.js';

/** An engine and the inputs that led to it. It keeps the limits of a replay, so that each of its own is valid. */
export class LocalTickGame<Kind extends string, State, EventType extends string> implements SteppedGame<
  Kind,
  State,
  EventType
> {
  readonly kind: Kind;

  constructor(
    private readonly rules: TickRules<unknown, State>,
    private readonly setup: unknown,
    private readonly engine: TickEngine<State>,
    private trail?: InputTrail,
    private readonly pending = new Map<number, Steer>(),
  ) {
    this.kind = rules.kind as Kind;
  }

  input(direction: Steer, atTick = 0): void {
    if (!STEERS.includes(direction)) throw invalidField('direction', `Must be one of ${STEERS.join(', ')}`);
    checkCount('atTick', atTick);
    checkLimit((this.trail?.length ?? 0) + this.pending.size + 1, MAX_INPUTS_A_GAME, 'inputs a game');
    this.pending.set(Math.max(atTick, this.engine.tick + 1), direction);
  }

  step(ticks = 1): GameEvent<EventType>[] {
    const { engine, pending } = this;
    checkCount('ticks', ticks);
    const lastTick = engine.tick + ticks;
    checkLimit(lastTick, MAX_TICKS_A_GAME, 'ticks (24 hours) a game');
    const events: GameEvent<EventType>[] = [];
    while (engine.tick < lastTick && !engine.outcome) {
      const atTick = engine.tick + 1;
      const direction = pending.get(atTick);
      if (direction) {
        pending.delete(atTick);
        this.trail = extend(this.trail, { atTick, direction });
      }
      engine.step(direction, events);
    }
    return events;
  }

  view(): View<State> {
    return viewOf(this.engine);
  }

  clone(): this {
    const { rules, setup, engine, trail, pending } = this;
    const copy = rules.restore(setup, engine.snapshot());
    return new LocalTickGame(rules, setup, copy, trail, new Map(pending)) as this;
  }

  replay(): Replay {
    const { rules, setup, engine, trail } = this;
    const tally = { score: engine.score, tick: engine.tick };
    return replayOf({ rules, setup, engine, inputs: inOrder(trail), tally });
  }
}

/** Not a schema, as a search calls this millions of times. */
function checkCount(field: string, value: number): void {
  if (!Number.isInteger(value) || value < 0) throw invalidField(field, 'Must be a whole number, 0 or more');
}
