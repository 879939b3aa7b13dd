import type { Visibility } from '../model/game-record.js';
import type { GameView } from '../model/game.js';
import type { GameWrite, GameWrites } from './game-writes.js';

export interface GameUpdate {
  readonly name?: string | undefined;
  readonly visibility?: Visibility | undefined;
}

export class UpdateGame {
  constructor(private readonly writes: GameWrites) {}

  async invoke(request: GameWrite & GameUpdate): Promise<GameView> {
    const written = await this.writes.run(request, ({ game: { progress } }) => {
      progress.name = request.name ?? progress.name;
      progress.visibility = request.visibility ?? progress.visibility;
      return { outcome: {} };
    });
    return written.game;
  }
}
