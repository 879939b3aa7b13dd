import { at } from '../../common/at.js';
import { GridcadeError } from '../../common/errors.js';
import type { Status } from '../../game/game-record.js';
import type { GameView } from '../../game/views/projection.js';
import type { GameResources } from '../game-resources.js';
import type { Job } from '../job.js';
import { cursorAt, type Page, type PageRequest, timeCursorIn } from '../page.js';
import { OPERATOR } from '../playing/access.js';
import type { ListGames } from '../playing/list-games.js';
import type { ReadGame } from '../playing/read-game.js';
import type { AdminResources } from './admin-resources.js';
import type { Audit } from './audit.js';

/** An index of kinds and statuses would slow every commit. So a page looks through this many games, and no more. */
export const GAMES_A_PAGE_SEARCHES = 10_000;

export interface GameSearch extends PageRequest {
  readonly player?: string | undefined;
  readonly kind?: string | undefined;
  readonly status?: readonly Status[] | undefined;
}

export type AdminGame = GameView & { readonly hasResult: boolean; readonly struck: boolean };

/** Anyone's games, as a spectator would see them if they were public. */
export class AdminGames {
  constructor(
    private readonly resources: AdminResources,
    private readonly games: GameResources,
    private readonly listGames: ListGames,
    private readonly readGame: ReadGame,
    private readonly audit: Audit,
  ) {}

  async list(search: GameSearch, job: Job): Promise<Page<AdminGame>> {
    const { player: playerId, status: statuses } = search;
    const { items, nextCursor } = await (playerId === undefined
      ? this.newest(search, job)
      : this.listGames.from(
          (range) => this.games.list({ playerId, statuses, ...range }),
          { ...search, caller: OPERATOR },
          job,
        ));
    return { items: await this.marked(items), nextCursor };
  }

  async read(gameId: string, job: Job): Promise<AdminGame> {
    const game = await this.readGame.invoke({ gameId, caller: OPERATOR, job });
    return at(await this.marked([game]), 0);
  }

  async strikeResult(gameId: string, job: Job): Promise<void> {
    if (await this.resources.strikeResult(gameId, this.audit.entry('strike_result', gameId, job))) return;
    throw new GridcadeError(
      'NOT_FOUND',
      'No game with this id has a result that counts for a leaderboard or for ratings.',
    );
  }

  private async marked(games: readonly GameView[]): Promise<AdminGame[]> {
    const ids = games.map(({ id }) => id);
    const [withResults, struck] = await Promise.all([
      this.resources.withResults(ids),
      this.resources.struck(ids),
    ]);
    return games.map((game) => ({
      ...game,
      hasResult: withResults.includes(game.id),
      struck: struck.includes(game.id),
    }));
  }

  private async newest(search: GameSearch, job: Job): Promise<Page<GameView>> {
    const through = await this.resources.placeOfGame(timeCursorIn(search.after), GAMES_A_PAGE_SEARCHES);
    const { items, nextCursor } = await this.listGames.from(
      (range) => this.resources.newestGames({ ...range, statuses: search.status, through }),
      { ...search, caller: OPERATOR },
      job,
    );
    return { items, nextCursor: nextCursor ?? (through ? cursorAt(through.at, through.id) : null) };
  }
}
