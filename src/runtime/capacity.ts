import { GridcadeError, limitExceeded } from '../domain/model/errors.js';
import type { Ticker, TickLoop } from './tick-loop.js';

export interface RunningLimits {
  readonly maxRunningGames: number;
  readonly maxRunningGamesPerPlayer: number;
}

/** Decides which games get a place in the tick loop, so that those that have one keep their pace. */
export class Capacity {
  private readonly runningByPlayer = new Map<string, number>();

  constructor(
    private readonly loop: TickLoop,
    private readonly limits: RunningLimits,
  ) {}

  admit(game: Ticker, playerId: string): void {
    if (this.loop.has(game)) return;
    const running = this.runningByPlayer.get(playerId) ?? 0;
    if (running >= this.limits.maxRunningGamesPerPlayer) {
      throw limitExceeded(this.limits.maxRunningGamesPerPlayer, 'running games a player');
    }
    if (this.loop.size >= this.limits.maxRunningGames || this.loop.overloaded) {
      throw new GridcadeError(
        'UNAVAILABLE',
        'The server is running as many games as it can. Try again shortly.',
      );
    }
    this.runningByPlayer.set(playerId, running + 1);
    this.loop.add(game);
  }

  release(game: Ticker, playerId: string): void {
    if (!this.loop.has(game)) return;
    this.loop.delete(game);
    const running = (this.runningByPlayer.get(playerId) ?? 0) - 1;
    if (running > 0) this.runningByPlayer.set(playerId, running);
    else this.runningByPlayer.delete(playerId);
  }
}
