import type { GameEvent } from '../model/event.js';
import type { GameView } from '../model/game.js';
import type { Player } from '../model/player.js';
import { checkRevision, checkWriter, type GameRequest } from './access.js';
import type { ActiveGames, GameHandle } from './active-games.js';
import type { Clock } from './ports.js';
import type { Attempt, Idempotency, Receipts } from './receipts.js';

export interface GameWrite extends GameRequest {
  readonly caller: Player;
  readonly idempotency?: Idempotency | undefined;
  readonly expectedRevision?: number | undefined;
}

export interface Applied<Outcome> {
  /** Answered next to the game, and again to every retry. */
  readonly outcome: Outcome;
  readonly events?: readonly GameEvent[];
  /** The write was passed over: it leaves no trace, not even a revision. */
  readonly ignored?: boolean;
}

export type Written<Outcome> = Outcome & { readonly game: GameView };

/** What every write to a game has in common: check access, key and revision; apply; store; answer. */
export class GameWrites {
  constructor(
    private readonly games: ActiveGames,
    private readonly receipts: Receipts,
    private readonly clock: Clock,
  ) {}

  /** `apply` must make its own checks before it changes anything. */
  run<Outcome extends object>(
    write: GameWrite,
    apply: (handle: GameHandle) => Applied<Outcome> | Promise<Applied<Outcome>>,
  ): Promise<Written<Outcome>> {
    const { caller } = write;
    return this.receipts.attempt(caller.id, write.idempotency, (attempt: Attempt<Outcome>) =>
      this.games.use(write.gameId, async (handle) => {
        const { game } = handle;
        checkWriter(game, write);
        handle.noticeRequest(caller.id);
        const earlier = attempt.earlierOutcome();
        if (earlier) return { game: game.view(caller), ...earlier };
        checkRevision(game, write.expectedRevision);

        const { outcome, events, ignored } = await apply(handle);
        if (!ignored) game.revise(this.clock.now());
        // Viewed now, because a running game goes on during the commit and might end, which must not show yet.
        const answer = { game: game.view(caller), ...outcome };
        const receipt = attempt.receipt(outcome);
        if (receipt || !ignored) await handle.store(receipt, events);
        return answer;
      }),
    );
  }
}
