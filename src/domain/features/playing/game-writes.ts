import type { Player } from '../../common/player.js';
import { isHeavy } from '../../common/weight.js';
import type { Game } from '../../game/game.js';
import { type GameView, outcomeFor, replyOf, type WriteOutcome } from '../../game/views/projection.js';
import type { Job } from '../job.js';
import type { Clock } from '../ports.js';
import type { Quotas } from '../quotas.js';
import type { Attempt, Idempotency, Receipts } from '../receipts.js';
import { checkReader, checkRevision, checkWriter, type GameRequest } from './access.js';
import type { ActiveGames, GameHandle } from './active-games.js';

export interface GameWrite extends GameRequest {
  readonly caller: Player;
  readonly idempotency?: Idempotency | undefined;
  readonly expectedRevision?: number | undefined;
}

export interface Applied {
  readonly outcome: WriteOutcome & Readonly<Record<string, unknown>>;
  /** The write changed nothing, so it does not count as a revision. */
  readonly ignored?: boolean;
  /** The player's client has predicted its effect, and so is in no hurry to hear of it. */
  readonly isForeseen?: boolean;
}

export const DONE: Applied = { outcome: {} };
export const NOTHING_TO_DO: Applied = { outcome: {}, ignored: true };

/** What is particular to one kind of write. */
export interface Command {
  /** Throws unless the caller may write. By default those with a seat may. */
  admit?(game: Game): void;
  /** Changes the game. It must make its own checks first. */
  apply(handle: GameHandle): Applied | Promise<Applied>;
  /** Whether the write will add to the log, and so needs room in its player's quota. */
  grows?(game: Game): boolean;
  /** The player's client runs the rules too. It needs no view in the reply. */
  readonly isPredicted?: boolean;
}

export type Reply = WriteOutcome & { readonly game: GameView };

/** An outcome as its receipt keeps it. */
type StoredOutcome = WriteOutcome | { readonly compressed: string };

/** The one path of a player's write to a game. */
export class GameWrites {
  constructor(
    private readonly games: ActiveGames,
    private readonly receipts: Receipts,
    private readonly quotas: Quotas,
    private readonly clock: Clock,
  ) {}

  /** Queues the write at once, and resolves when it is on disk. */
  run(write: GameWrite, command: Command & { readonly isPredicted?: false }): Promise<Reply>;
  run(write: GameWrite, command: Command): Promise<WriteOutcome>;
  run(write: GameWrite, command: Command): Promise<WriteOutcome> {
    return this.receipts.begin(
      write.caller.id,
      write.idempotency,
      (lookup: Promise<Attempt<StoredOutcome>>) =>
        this.games.use(write, async (handle) => this.perform(handle, write, command, await lookup)),
    );
  }

  private async perform(
    handle: GameHandle,
    write: GameWrite,
    command: Command,
    attempt: Attempt<StoredOutcome>,
  ): Promise<WriteOutcome> {
    const { game } = handle;
    const { caller, job } = write;

    // Look up. Whoever has left a game may no longer write to it, but is still owed the reply to a retry.
    if (attempt.isRetry) checkReader(game, write);
    else if (command.admit) command.admit(game);
    else checkWriter(game, write);
    game.cachePlayerName(caller);
    handle.noticeRequest(caller.id);
    const earlier = attempt.earlierOutcome();
    if (earlier) return replyOf(game, caller.id, await unpack(earlier, job));

    // Check.
    checkRevision(game, write);
    if (command.grows?.(game)) await this.quotas.take(caller.id, { games: 0, bytes: 0 });

    // Apply.
    const [{ bytes }, { usedMs }] = [game.log, job];
    const { outcome: whole, ignored, isForeseen } = await command.apply(handle);
    const outcome = outcomeFor(game, caller.id, whole);
    game.log.countWork(job.usedMs - usedMs);
    if (!ignored) game.revise(this.clock.now());

    // Commit.
    const isLarge = write.idempotency !== undefined && isHeavy(outcome);
    const receipt = attempt.receipt(isLarge ? { compressed: await job.compress(outcome) } : outcome);
    const isDeserted = game.playerIds.length === 0;
    // The reply and the save both call the rules. They share one watch, because starting a watch is expensive.
    const reply = await game.rules.host.watchdog.runShared(() => {
      // The reply comes first, so that a move whose result cannot be shown is not saved.
      const shown = command.isPredicted ? outcome : replyOf(game, caller.id, outcome);
      if (!isDeserted && (receipt || !ignored))
        handle.save(receipt, whole.events, isForeseen ? 'later' : 'wait');
      return shown;
    }, game.engine);
    this.quotas.note(caller.id, { games: 0, bytes: game.log.bytes - bytes + (receipt?.bytes ?? 0) });
    if (isDeserted) await handle.delete(receipt);
    return reply;
  }
}

async function unpack(stored: StoredOutcome, job: Job): Promise<WriteOutcome> {
  return 'compressed' in stored ? ((await job.decompress(stored.compressed)) as WriteOutcome) : stored;
}
