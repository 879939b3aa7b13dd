// What the workbench shows of its game.
import { type GameEvent, textOf } from '../../domain/game/definition/event.js';
import type { Engine } from '../../domain/game/engine/engine.js';
import { isMove, type LogEntry } from '../../domain/game/engine/log-entry.js';
import { seatsIn } from '../../domain/game/engine/roster.js';
import { eventsFor, momentOf } from '../../domain/game/views/projection.js';
import type { BenchGame, Happening } from './bench-game.js';
import type { Prediction } from './prediction.js';
import type { Inspection, LogLine, Sight } from './protocol.js';

const LINES = { behind: 200, ahead: 50 };

/** Returns what each seat sees, and then the spectator. It is the projection that a server sends. */
export function sightsOf(bench: BenchGame, jump: boolean, prediction?: Prediction): Sight[] {
  const { game, engine, rules } = bench;
  const events = bench.takeEvents();
  const past = jump && rules.pace === 'turn' ? bench.happenings.map(({ what }) => what).filter(isEvent) : [];
  return engine.watched(() =>
    [...seatsIn(engine), null].map((seat) => ({
      ...momentOf(game, seat, game.progress, prediction?.engineOf(bench, seat)),
      jump,
      events: jump ? [] : eventsFor(events, seat),
      past: eventsFor(past, seat),
    })),
  );
}

export function inspectionOf(bench: BenchGame, isRunning: boolean, now: number): Inspection {
  const { engine, rules, point, ahead, refusal } = bench;
  const { timer } = bench.game.table.seating;
  const coming = ahead.history
    .slice(0, LINES.ahead)
    .map((what, index) => ({ what, point: rules.pace === 'turn' ? point + index + 1 : what.tick }));
  const [refused] = ahead.history;
  return {
    state: (JSON.parse(engine.snapshot()) as { state: unknown }).state,
    point,
    end: ahead.end,
    lines: [...bench.happenings.slice(-LINES.behind), ...coming].map((it) => lineOf(engine, it)),
    isRunning,
    timer: timer ? { id: timer.id, seconds: Math.ceil((timer.dueAt - now) / 1000) } : null,
    canJoin: rules.definition.onJoin !== undefined && !engine.isOver && engine.seats < rules.seats.max,
    refusal: refusal && refused ? `The rules now refuse “${entryText(engine, refused)}”. ${refusal}` : null,
  };
}

function isEvent(what: LogEntry | GameEvent): what is GameEvent {
  return 'type' in what;
}

function lineOf(engine: Engine, { what, point }: Happening): LogLine {
  return {
    point,
    isEvent: isEvent(what),
    text: isEvent(what) ? eventText(engine, what) : entryText(engine, what),
  };
}

function eventText(engine: Engine, event: GameEvent): string {
  const { type, to, seat, x, y, points, subject, data = null } = event;
  const given = Object.entries({ seat, x, y, points, subject, data }).filter(([, value]) => value !== null);
  const plain = given.length > 0 ? `${type} ${JSON.stringify(Object.fromEntries(given))}` : type;
  const names = seatsIn(engine).map((seat) => `Player ${seat}`);
  return `${textOf(event, names) ?? plain}${to ? ` (only to ${to.join(', ')})` : ''}`;
}

function entryText(engine: Engine, entry: LogEntry): string {
  if (isMove(entry)) return `Player ${entry.seat}: ${labelOf(engine, entry.input)}`;
  if ('timer' in entry) return `The timer ${entry.timer} runs out`;
  if ('join' in entry) return `Player ${entry.join} joins`;
  const seats = 'leave' in entry ? entry.leave : entry.forfeit;
  return seats.length > 0
    ? `Player ${seats.join(', ')} leaves`
    : 'Nobody plays any more, so the game is called off';
}

/** An input that lies ahead may be one that the rules no longer understand. */
function labelOf(engine: Engine, input: object): string {
  const isReadable = engine.rules.strictInput.safeParse(input).success;
  return (isReadable ? engine.labelsOf([input])[0] : undefined) ?? JSON.stringify(input);
}
