import type { TurnGame } from '../model/turn-game.js';
import { checkReader, type GameRequest } from './access.js';
import type { ActiveGames } from './active-games.js';

/** Answers the one move that leads from the start of a turn game to its current position. */
export class ReadLine {
  constructor(private readonly games: ActiveGames) {}

  invoke(request: GameRequest & { readonly kind: string }): Promise<unknown> {
    return this.games.use(request.gameId, ({ game }) => {
      checkReader(game, request);
      const { engine } = game as TurnGame;
      return engine.line(0, engine.steps);
    });
  }
}
