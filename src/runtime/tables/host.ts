import type { Rulebook } from '../../domain/game/engine/rulebook.js';
import type { LiveGames } from '../games/live-games.js';
import type { Alarms } from './alarms.js';
import type { Bots } from './bots.js';

/** Keeps games going when no player acts. It does nothing on a server whose games have one seat and no timer. */
export class Host {
  private isNeeded = false;

  constructor(
    games: LiveGames,
    private readonly alarms: Alarms,
    bots: Bots,
    private readonly rulebook: Rulebook,
  ) {
    games.listenToTables({
      due: (dueAt) => alarms.notice(dueAt),
      botsToMove: (gameId, payer) => bots.wake(gameId, payer),
    });
  }

  async start(): Promise<void> {
    if (this.rulebook.all.every(({ seats, definition }) => seats.max === 1 && !definition.timer)) return;
    await this.alarms.start();
    this.isNeeded = true;
  }

  async stop(): Promise<void> {
    if (this.isNeeded) await this.alarms.stop();
  }
}
