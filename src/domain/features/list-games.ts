import { invalidField } from '../model/errors.js';
import type { SavedGame, Status } from '../model/game-record.js';
import type { GameView } from '../model/game.js';
import type { Player } from '../model/player.js';
import type { GameLoader } from './game-loader.js';
import type { GamePlace, GameResources } from './game-resources.js';
import { type Page, pageOf, type PageRequest } from './page.js';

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
    const query = { playerId: caller.id, kind, statuses, after: placeOf(after), limit: first + 1 };
    const page = pageOf(await this.resources.list(query), first, cursorOf);
    const items: GameView[] = [];
    for (const saved of page.items) items.push((await this.loader.restore(saved)).view(caller));
    return { ...page, items };
  }
}

function cursorOf({ origin, progress }: SavedGame): string {
  return `${progress.updatedAt}_${origin.id}`;
}

function placeOf(cursor: string | undefined): GamePlace | undefined {
  if (cursor === undefined) return undefined;
  const [, updatedAt, id] = /^(\d{1,16}(?:\.\d{1,16})?)_([\w-]+)$/.exec(cursor) ?? [];
  if (!updatedAt || !id) throw invalidField('after', 'This is not a cursor of this list.');
  return { updatedAt: Number(updatedAt), id };
}
