import type { GameRequest } from '../domain/features/access.js';
import { ActiveGames, type GameHandle } from '../domain/features/active-games.js';
import type { GameLoader } from '../domain/features/game-loader.js';
import type { GameResources } from '../domain/features/game-resources.js';
import type { Receipt } from '../domain/features/receipts.js';
import { GridcadeError } from '../domain/model/errors.js';
import type { Game } from '../domain/model/game.js';
import { TICKS_PER_SECOND } from '../domain/model/rules.js';
import { Capacity, type RunningLimits } from './capacity.js';
import { CommitWriter } from './commit-writer.js';
import type { FrameSink } from './frame-sink.js';
import { LiveGame, type LiveGameServices } from './live-game.js';
import type { Reporter } from './reporter.js';
import { TickLoop } from './tick-loop.js';
import type { Timers } from './timers.js';

export abstract class RuntimeLimits implements RunningLimits {
  abstract readonly maxRunningGames: number;
  abstract readonly maxRunningGamesPerPlayer: number;
  /** How many games to keep in memory that nobody is playing or watching. */
  abstract readonly maxIdleGames: number;
}

/** The games in this server's memory. */
export class LiveGames extends ActiveGames {
  private readonly games = new Map<string, LiveGame>();
  /** Longest idle first. */
  private readonly idle = new Set<LiveGame>();
  private readonly services: LiveGameServices;
  private opened = 0;
  private stopped = false;

  constructor(
    resources: GameResources,
    loader: GameLoader,
    timers: Timers,
    reporter: Reporter,
    private readonly limits: RuntimeLimits,
  ) {
    super();
    this.services = {
      resources,
      loader,
      timers,
      reporter,
      writer: new CommitWriter(resources, timers),
      capacity: new Capacity(new TickLoop(timers), limits),
      onIdle: (live) => this.retire(live),
    };
  }

  async use<T>(id: string, command: (handle: GameHandle) => T | Promise<T>): Promise<T> {
    return this.wake(id).use(command);
  }

  async add(game: Game, receipt: Receipt | null): Promise<void> {
    return this.wake(game.origin.id).create(game, receipt);
  }

  /** Resolves once the sink has its keyframe. */
  async watch(request: GameRequest, rate: number, sink: FrameSink): Promise<void> {
    return this.wake(request.gameId).watch(request, rate, sink);
  }

  forgetPlayer(playerId: string): void {
    for (const live of this.games.values()) if (live.playerId === playerId) live.vanish();
  }

  /** Pauses and saves every running game, and takes no more commands. */
  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all([...this.games.values()].map((live) => live.stop()));
  }

  endStreams(): void {
    for (const live of this.games.values()) live.endStreams(shuttingDown());
  }

  private wake(id: string): LiveGame {
    if (this.stopped) throw shuttingDown();
    let live = this.games.get(id);
    if (!live) this.games.set(id, (live = new LiveGame(id, this.opened++ % TICKS_PER_SECOND, this.services)));
    this.idle.delete(live);
    return live;
  }

  private retire(live: LiveGame): void {
    if (this.games.get(live.id) !== live) return;
    if (live.playerId === undefined) return this.evict(live);
    this.idle.add(live);
    for (const oldest of this.idle) {
      if (this.idle.size <= this.limits.maxIdleGames) break;
      this.evict(oldest);
    }
  }

  private evict(live: LiveGame): void {
    this.idle.delete(live);
    this.games.delete(live.id);
  }
}

function shuttingDown(): GridcadeError {
  return new GridcadeError('UNAVAILABLE', 'The server is shutting down.');
}
