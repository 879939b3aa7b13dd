import { isDeepStrictEqual } from 'node:util';
import { GridcadeError } from '../../domain/common/errors.js';
import { finish } from '../../domain/common/work.js';
import { START } from '../../domain/game/engine/log-entry.js';
import type { Rulebook } from '../../domain/game/engine/rulebook.js';
import type { Rules } from '../../domain/game/engine/rules.js';
import { Game } from '../../domain/game/game.js';
import { type SavedGame, startOf } from '../../domain/game/game-record.js';
import { openEngine } from '../../domain/game/engine/implementation.js';
import type { Uptime } from '../../domain/game/uptime.js';
import type { Storage } from '../../infra/storage.js';
import { SystemTimers } from '../../infra/system-timers.js';
import { ServerUptime } from '../../runtime/tables/server-uptime.js';
import { type Replayed, replayLog } from './replay-log.js';

/** More would slow every reload. An older game opens only if the edits left it as it was. */
const MAX_CARRIED_GAMES = 20;

/** Brings the games of the API over to edited rules. No server may be running on the storage meanwhile. */
export async function carryGames(storage: Storage, from: Rulebook, to: Rulebook): Promise<void> {
  const uptime = new ServerUptime(storage.tables, new SystemTimers());
  await uptime.heartbeat(Number.MAX_SAFE_INTEGER);
  const served = from.all.map(({ id }) => id);
  const newest = await storage.admin.newestGames({ served, limit: MAX_CARRIED_GAMES });
  if (newest.length === 0) return;
  for (const saved of await storage.games.getMany(newest.map(({ id }) => id))) {
    const { kind, rulesVersion, clock } = saved.origin;
    const rules = to.find(kind, rulesVersion) ?? to.versionsOf(kind)[0];
    if (!rules || (rules.pace === 'turn') !== (clock === 'turn')) continue;
    await carry(storage, saved, rules, uptime).catch((error: unknown) => {
      // These rules cannot even start it. It stays as it is, for a later edit that can.
      if (!(error instanceof GridcadeError)) throw error;
    });
  }
}

async function carry(storage: Storage, saved: SavedGame, rules: Rules, uptime: Uptime): Promise<void> {
  const { origin, progress } = saved;
  const setup = rules.readSetup(origin.setup, { seed: 0, key: origin.key ?? '', ranked: origin.ranked });
  const start = { ...startOf(origin, progress.seating), setup };
  const records = await storage.games.log(origin.id, 0, progress.logLength);
  const log = records.flatMap(({ input }) => rules.format.fromRecord(input));
  const history = finish(openEngine(rules, start).history(log))(START, Infinity);
  const replayed = replayLog(rules, start, history, progress.tick);
  if (replayed.fault || isUnchanged(saved, replayed)) return;

  const change = resumed(saved, replayed, uptime).takeChange(false);
  await storage.games.delete(origin.id, null);
  await storage.games.storeUnheld({
    ...change,
    progress: { ...change.progress, revision: progress.revision + 1, commits: 1 },
    playersBefore: [],
    receipts: [],
  });
}

function isUnchanged({ origin, progress }: SavedGame, { engine, refusal }: Replayed): boolean {
  return (
    refusal === undefined &&
    engine.rules.version === origin.rulesVersion &&
    isDeepStrictEqual(engine.start.setup, origin.setup) &&
    (progress.checksum === null || engine.checksum() === progress.checksum)
  );
}

/** Returns a new game with the same id and players. A day's attempt is spent, so a daily game becomes a plain one. */
function resumed({ origin, progress }: SavedGame, { engine, entries }: Replayed, uptime: Uptime): Game {
  const { id, clock, ranked, source, createdAt } = origin;
  const { name, visibility, autopilot, playerId, seating } = progress;
  // The engine's start already allows for seats that were dropped.
  const seats = { seats: seating.seats.slice(0, engine.seats), startSeats: undefined };
  const options = { name, visibility, autopilot, playerId, seating: { ...seating, ...seats } };
  const game = finish(
    Game.create(engine, entries, { id, clock, ranked, source, createdAt }, options, uptime),
  );
  if (engine.isOver || progress.status === 'waiting') return game;
  if (clock === 'realtime') game.pause('restart');
  else game.resume();
  game.table.restartClocks();
  return game;
}
