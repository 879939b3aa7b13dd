import { CopyGame, Past } from '../../../src/domain/features/past/past.js';
import { UnplayableGames } from '../../../src/domain/features/playing/unplayable-games.js';
import { Join } from '../../../src/domain/features/seats/join.js';
import { Leave } from '../../../src/domain/features/seats/leave.js';
import { Matches } from '../../../src/domain/features/seats/matches.js';
import { Referee } from '../../../src/domain/features/seats/referee.js';
import { Start } from '../../../src/domain/features/seats/start.js';
import { TakeSeat } from '../../../src/domain/features/seats/take-seat.js';
import { NO_OTHER_SERVERS } from '../../../src/runtime/broadcasts.js';
import { Jobs } from '../../../src/runtime/jobs/jobs.js';
import type { Reporter } from '../../../src/runtime/reporter.js';
import { Alarms } from '../../../src/runtime/tables/alarms.js';
import { Bots } from '../../../src/runtime/tables/bots.js';
import { Host } from '../../../src/runtime/tables/host.js';
import { MatchRounds } from '../../../src/runtime/tables/match-rounds.js';
import { IN_TURNS } from '../../../src/runtime/tables/thinker.js';
import { defineGame, z } from '../../../src/sdk/game/index.js';
import type { FaultyMachine } from './faulty-machine.js';
import { assemble } from './world.js';

/** Each move leaves its mark, and a bot's is 0. The seat of the eighth wins. */
const turns = defineGame({
  kind: 'turns',
  title: 'Turns',
  seats: { min: 2, max: 4 },
  input: z.object({ mark: z.int() }),
  view: z.object({ marks: z.array(z.int()) }),
  start: ({ seats }) => ({ seats, marks: [] as number[], last: -1 }),
  toMove: ({ marks, seats }) => [marks.length % seats],
  legal: () => [{ mark: 0 }],
  apply(state, { mark }, { seat }) {
    state.marks.push(mark);
    state.last = seat;
  },
  outcome: ({ marks, seats, last }) =>
    marks.length < 8 ? null : Array.from({ length: seats }, (_, seat) => (seat === last ? 'won' : 'lost')),
});
const together = { ...turns, kind: 'together', toMove: undefined, legal: undefined };
const ticks = {
  ...together,
  kind: 'ticks',
  apply: undefined,
  ticksPerSecond: 10,
  tick: (state, inputs) =>
    inputs.forEach((input, seat) => input && turns.apply!(state, input, { seat } as any)),
};

/** An odd mark starts a short timer, and a multiple of 4 stops it. Players join late, and it ends when all have left. */
const timed = defineGame({
  kind: 'timed',
  title: 'Timed',
  seats: { min: 2, max: 3 },
  input: z.object({ mark: z.int() }),
  view: z.object({ running: z.int() }),
  start: () => ({ running: 0 }),
  apply: (state, { mark }) => void (state.running = runningAfter(state.running, mark)),
  // A timer that fires twice, or counts an outage, shows as the firing of the idle one.
  timer: ({ running }) =>
    running ? { id: `${running}`, seconds: [0.1, 0.7, 4][running % 3] } : { id: 'idle', seconds: 3600 },
  onTimer: (state) => void (state.running = 0),
  onJoin: () => undefined,
  onLeave: () => undefined,
  outcome: () => null,
});

/** Returns the mark whose timer runs after a move of the timed game, or 0. */
export function runningAfter(running: number, mark: number) {
  return mark % 4 === 0 ? 0 : running || (mark % 2) * mark;
}

/** One process of a server with all that games of several seats need. */
export function bootTables(
  machine: FaultyMachine,
  maxIdleGames: number,
  reporter: Reporter,
  id: () => string,
  rules: any[] = [turns, together, ticks, timed],
) {
  const process = machine.spawn();
  const { timers, storage } = process;
  const server = assemble({
    ...process,
    rules,
    limits: { maxIdleGames, webhookUrl: 'set' },
    reporter,
    id,
  });
  const { games, read } = server;
  const { scheduler, rulebook, uptime, quotas, receipts, writes, create, loader } = server.parts;
  const jobs = new Jobs(scheduler, { debit: () => 0 });
  const unplayable = new UnplayableGames(storage.games);
  const alarms = new Alarms(
    storage.tables,
    uptime,
    new Referee(games, unplayable, timers),
    rulebook,
    NO_OTHER_SERVERS,
    scheduler,
    reporter,
  );
  const bots = new Bots(
    games,
    new Past(new CopyGame(games), loader, storage.games),
    IN_TURNS,
    jobs,
    { id, seed: () => 1, key: () => '1'.repeat(64) },
    timers,
  );
  const rounds = new MatchRounds(storage.tables, timers);
  return {
    ...server,
    process,
    jobs,
    rulesOf: (kind: string) => rulebook.versionsOf(kind)[0],
    host: new Host(games, alarms, bots, rulebook),
    create,
    join: new Join(writes),
    start: new Start(writes),
    leave: new Leave(writes, unplayable, storage.players),
    matches: new Matches(
      rounds,
      create,
      new TakeSeat(games, timers),
      read,
      storage.tables,
      storage.ratings,
      receipts,
      quotas,
    ),
  };
}
