import type { GameClock, Visibility } from '../model/game-record.js';
import type { GameView } from '../model/game.js';
import { newGame } from '../model/open-game.js';
import type { Player } from '../model/player.js';
import type { Rules } from '../model/rules.js';
import type { ActiveGames } from './active-games.js';
import type { Chance, Clock } from './ports.js';
import type { ReadGame } from './read-game.js';
import type { Attempt, Idempotency, Receipts } from './receipts.js';

export interface NewGame {
  readonly caller: Player;
  readonly idempotency?: Idempotency | undefined;
  readonly rules: Rules;
  /** Asked only once the request is known to be no retry. A game with chance in it may take the seed. */
  readonly setup: (randomSeed: number) => unknown;
  readonly clock: GameClock;
  readonly name?: string | undefined;
  readonly visibility?: Visibility | undefined;
}

export class CreateGame {
  constructor(
    private readonly games: ActiveGames,
    private readonly read: ReadGame,
    private readonly receipts: Receipts,
    private readonly clock: Clock,
    private readonly chance: Chance,
  ) {}

  invoke(request: NewGame): Promise<GameView> {
    const { caller, rules, name = null, visibility = 'private' } = request;
    return this.receipts.attempt(caller.id, request.idempotency, async (attempt: Attempt<string>) => {
      const earlierId = attempt.earlierOutcome();
      if (earlierId) return this.read.invoke({ gameId: earlierId, caller });

      const origin = {
        id: this.chance.id(),
        kind: rules.kind,
        rulesVersion: rules.version,
        playerId: caller.id,
        clock: request.clock,
        ranked: false,
        setup: await request.setup(this.chance.seed()),
        createdAt: this.clock.now(),
      };
      const game = newGame(rules, origin, { name, visibility, autopilot: false });
      const view = game.view(caller);
      await this.games.add(game, attempt.receipt(origin.id));
      return view;
    });
  }
}
