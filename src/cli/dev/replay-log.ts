import { GridcadeError } from '../../domain/common/errors.js';
import { finish } from '../../domain/common/work.js';
import type { GameEvent } from '../../domain/game/definition/event.js';
import type { Engine, Start } from '../../domain/game/engine/engine.js';
import { openEngine } from '../../domain/game/engine/implementation.js';
import { isMove, type LogEntry, ticksBefore } from '../../domain/game/engine/log-entry.js';
import type { Rules } from '../../domain/game/engine/rules.js';

export interface Replayed {
  readonly engine: Engine;
  /** The entries that were played, as these rules have read them. */
  readonly entries: LogEntry[];
  /** Why the next entry was refused, if it was. */
  readonly refusal?: string;
  /** The error that stopped it, if the rules failed. */
  readonly fault?: GridcadeError;
}

/** Is told of each entry that is played, and of each event after the entry that caused it. */
export type Witness = (happening: LogEntry | GameEvent) => void;

/** Plays a history up to `tick` under rules that may have been edited, and stops at the first entry that they refuse. */
export function replayLog(
  rules: Rules,
  start: Start,
  history: readonly LogEntry[],
  tick: number,
  witness: Witness = () => undefined,
): Replayed {
  const engine = openEngine(rules, start);
  const entries: LogEntry[] = [];
  const events: GameEvent[] = [];
  const runTo = (last: number): void => {
    finish(engine.runTo(last, events));
    events.splice(0).forEach(witness);
    if (engine.fault !== undefined) throw rules.fault(engine.fault);
  };
  try {
    engine.watched(() => {
      for (const logged of history) {
        if (logged.tick > tick || ('forfeit' in logged && logged.end === 'aborted')) break;
        runTo(ticksBefore(logged));
        engine.checkNotOver();
        const entry = reread(engine, logged);
        if (isMove(entry)) finish(engine.enter(entry, events));
        else engine.tryServerEntry(entry, events);
        entries.push(entry);
        witness(entry);
      }
      runTo(tick);
    });
    return { engine, entries };
  } catch (error) {
    if (!(error instanceof GridcadeError)) throw error;
    return error.code === 'INTERNAL'
      ? { engine, entries, fault: error }
      : { engine, entries, refusal: error.message };
  }
}

/** An edit may have given the input a new field, or the rules an `onLeave`. */
function reread(engine: Engine, entry: LogEntry): LogEntry {
  if (isMove(entry)) return { ...entry, input: engine.rules.readInput(entry.input) };
  if ('timer' in entry || 'join' in entry) return entry;
  const seats = 'leave' in entry ? entry.leave : entry.forfeit;
  return seats.length > 0 ? engine.departureOf(seats, entry.reason ?? 'left', entry.end === 'drawn') : entry;
}
