import { MAX_PENDING_INPUTS } from '../../game/engine/tick-engine.js';
import { checkInPlay, checkWriter } from './access.js';
import type { GameHandle } from './active-games.js';
import { startRunning } from './clocks.js';
import type { Applied, GameWrite, GameWrites } from './game-writes.js';
import { isOutOfSequence, noteTick, tickFor, type Timing } from './input-timing.js';

/** Logs a player's input for a tick of a game in which time passes. It comes as a plain move, or from synced play. */
export class SendInput {
  constructor(private readonly writes: GameWrites) {}

  invoke(request: GameWrite & Timing & { readonly input: object }): Promise<object> {
    return this.writes.run(request, {
      // The retry of an input that has acted must not be refused.
      grows: (game) => !isOutOfSequence(game.table.seqOf(checkWriter(game, request)), request),
      isPredicted: request.synced,
      apply: (handle) => steer(handle, checkWriter(handle.game, request), request.input, request),
    });
  }
}

function steer(handle: GameHandle, seat: number, given: object, timing: Timing): Applied {
  const { game } = handle;
  const { ticking: engine, rules, table } = game;
  // Synced play sends plain JSON, which no schema of the API has seen.
  const input = timing.synced ? rules.readStrictInput(given, ['input']) : rules.readInput(given);
  if (isOutOfSequence(table.seqOf(seat), timing))
    return { outcome: { appliedAtTick: null, highestSeq: table.seqOf(seat) }, ignored: true };

  checkInPlay(game, seat);
  const starts = game.progress.status === 'paused' && !table.isShared && rules.startsPlay(input);
  const tick = tickFor(game, seat, timing, starts);
  const moves = [{ seat, tick, input }];
  engine.checkRoomFor(moves, MAX_PENDING_INPUTS);
  if (starts) startRunning(handle);

  noteTick(game, seat, tick, timing);
  game.steer(moves);
  if (timing.seq !== undefined) table.noteSeq(seat, timing.seq);
  const isForeseen = timing.synced === true && tick === timing.atTick;
  if (isForeseen) engine.journal?.foreseen.add(input);
  return { outcome: { appliedAtTick: tick, highestSeq: table.seqOf(seat) }, isForeseen };
}
