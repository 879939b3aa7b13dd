import type { SavedGame, Status } from '../model/game-record.js';
import type { GameView } from '../model/game.js';
import type { Player } from '../model/player.js';
import type { GameLoader } from './game-loader.js';
import type { GameRange, GameResources } from './game-resources.js';
import { cursorAt, type Page, pageOf, type PageRequest, placeIn } from './page.js';
import type { PlayerResources } from './player-resources.js';
import type { Clock } from './ports.js';

/** A turn or stepped game has no clock to stop, so it counts as live for this long after a write. */
const LIVE_MS = 30_000;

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
    private readonly players: PlayerResources,
    private readonly clock: Clock,
  ) {}

  ofCaller({ caller, kind, statuses, ...page }: GameListRequest): Promise<Page<GameView>> {
    return this.page(page, (range) => this.resources.list({ playerId: caller.id, kind, statuses, ...range }));
  }

  live(page: PageRequest): Promise<Page<GameView>> {
    return this.page(page, (range) => this.resources.listLive(this.clock.now() - LIVE_MS, range));
  }

  private async page(
    { first, after }: PageRequest,
    list: (range: GameRange) => Promise<SavedGame[]>,
  ): Promise<Page<GameView>> {
    const place = placeIn(after);
    const found = await list({ after: place && { updatedAt: place.order, id: place.id }, limit: first + 1 });
    const page = pageOf(found, first, ({ origin, progress }) => cursorAt(progress.updatedAt, origin.id));
    const items: GameView[] = [];
    for (const saved of page.items) {
      const player = await this.players.get(saved.origin.playerId);
      if (player) items.push((await this.loader.restore(saved)).view({ id: player.id, name: player.name }));
    }
    return { ...page, items };
  }
}
