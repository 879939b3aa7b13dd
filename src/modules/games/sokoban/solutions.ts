import { availableParallelism } from 'node:os';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { checkLimit } from '../../../domain/common/errors.js';
import type { Player } from '../../../domain/common/player.js';
import { inOneStep } from '../../../domain/common/work.js';
import type { Job } from '../../../domain/features/job.js';
import type { GameRequest } from '../../../domain/features/playing/access.js';
import { sealed } from '../../../domain/features/playing/ranked.js';
import { ReadGame } from '../../../domain/features/playing/read-game.js';
import type { Board } from '../../../domain/game/definition/board.js';
import { isOver } from '../../../domain/game/game-record.js';
import type { SokobanLevelInput } from '../../../domain/games/sokoban/schemas.js';
import type { Solution, SolvedBoard } from '../../../domain/games/sokoban/solver/solve.js';
import { verifySolution } from '../../../domain/games/sokoban/verify.js';
import { Reporter } from '../../../runtime/reporter.js';
import { Timers } from '../../../runtime/timers.js';
import { LastHints } from './last-hints.js';
import { SokobanGames } from './sokoban-games.js';
import { SokobanWorkers } from './workers/sokoban-workers.js';

const MAX_SOLVER_MS = 60_000;
/** One core is left to the tick loop, and each search may take 512 MB. */
const SOLVER_THREADS = Math.max(1, Math.min(4, availableParallelism() - 1));

/** Checks solutions, and looks for them. */
@Injectable()
export class Solutions implements OnModuleDestroy {
  private readonly solvers: SokobanWorkers;

  constructor(
    private readonly games: SokobanGames,
    private readonly read: ReadGame,
    private readonly lastHints: LastHints,
    timers: Timers,
    reporter: Reporter,
  ) {
    this.solvers = new SokobanWorkers(SOLVER_THREADS, 'searches', timers, reporter);
  }

  onModuleDestroy(): Promise<void> {
    return this.solvers.close();
  }

  async verify(
    level: SokobanLevelInput,
    lurd: string,
    caller: Player | undefined,
    job: Job,
  ): Promise<object> {
    const { board } = await this.games.setupOf(level, caller, job);
    return job.run(inOneStep(() => verifySolution(board, lurd)));
  }

  async solve(level: SokobanLevelInput, maxMs: number, caller: Player, job: Job): Promise<Solution> {
    return this.search((await this.games.setupOf(level, caller, job)).board, maxMs, job);
  }

  async hint(request: GameRequest, maxMs: number): Promise<Solution> {
    const { ranked, daily, status, board } = await this.read.invoke(request);
    if (ranked && !isOver(status)) throw sealed({ ranked, daily }, 'hints');
    // As a level of its own, a solved board would ask for a push.
    if (status === 'won') return { result: 'solved', lurd: '', moves: 0, pushes: 0 };
    const earlier = await this.lastHints.invoke(request);
    const solution = await this.search(board, maxMs, request.job, earlier ?? undefined);
    if (solution.lurd !== null)
      await this.lastHints.invoke({ ...request, hint: { board, lurd: solution.lurd } });
    return solution;
  }

  private search(board: Board, maxMs: number, job: Job, earlier?: SolvedBoard): Promise<Solution> {
    checkLimit(maxMs, MAX_SOLVER_MS, 'ms a search');
    return this.solvers.run('solve', [board, maxMs, earlier], job);
  }
}
