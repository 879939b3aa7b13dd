import type { Status } from '../model/game-record.js';
import type { GameView } from '../model/game.js';
import type { Player } from '../model/player.js';
import type { GameLoader } from './game-loader.js';
import type { GameResources } from './game-resources.js';
import { cursorAt, type Page, pageOf, type PageRequest, placeIn } from './page.js';

export interface GameListRequest extends PageRequest {
  readonly caller: Player;
  readonly kind?: string | undefined;
  readonly statuses?: readonly Status[] | undefined;
}

/** Lists games as they were last committed, without waking them. */
export class ListGames {
  constructor(
    private readonly resources: GameResources,
    private readonly loader: GameLoader,
  ) {}

  async invoke({ caller, kind, statuses, first, after }: GameListRequest): Promise<Page<GameView>> {
    const place = placeIn(after);
    const query = {
      playerId: caller.id,
      kind,
      statuses,
      after: place && { updatedAt: place.order, id: place.id },
      limit: first + 1,
    };
    const page = pageOf(await this.resources.list(query), first, ({ origin, progress }) =>
      cursorAt(progress.updatedAt, origin.id),
    );
    const items: GameView[] = [];
    for (const saved of page.items) items.push((await this.loader.restore(saved)).view(caller));
    return { ...page, items };
  }
}
