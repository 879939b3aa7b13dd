import { hasCode, invalidField } from '../../common/errors.js';
import type { Player } from '../../common/player.js';
import type { Rulebook } from '../../game/engine/rulebook.js';
import type { SavedGame, Status } from '../../game/game-record.js';
import { type GameView, viewOf } from '../../game/views/projection.js';
import type { GameRange, GameResources } from '../game-resources.js';
import type { Job } from '../job.js';
import {
  cursorAt,
  type Entry,
  fillPage,
  type Page,
  type PageRequest,
  type TimeCursor,
  timeCursorIn,
} from '../page.js';
import type { Clock } from '../ports.js';
import { mayRead } from './access.js';
import type { GameLoader } from './game-loader.js';

/** A turn or stepped game has no clock to stop, so it counts as live while its player is there, and for this long after a write. */
const LIVE_MS = 30_000;
/** A snapshot may be a megabyte, and a page may end after any game. */
const GAMES_PER_READ = 10;

export interface GameListRequest extends PageRequest {
  readonly caller: Player | undefined;
  readonly kind?: string | undefined;
}

type List = (range: GameRange) => Promise<TimeCursor[]>;

export abstract class AttendedGames {
  /** Returns the ids of the public turn and stepped games that one of their players is streaming. */
  abstract ids(): readonly string[];
}

/** Lists games as they were last committed, without waking them. */
export class ListGames {
  constructor(
    private readonly resources: GameResources,
    private readonly loader: GameLoader,
    private readonly rulebook: Rulebook,
    private readonly attended: AttendedGames,
    private readonly clock: Clock,
  ) {}

  ofCaller(
    request: GameListRequest & { readonly caller: Player; readonly statuses?: readonly Status[] | undefined },
    job: Job,
  ): Promise<Page<GameView>> {
    const { caller, statuses } = request;
    return this.from(
      (range) => this.resources.list({ playerId: caller.id, statuses, ...range }),
      request,
      job,
    );
  }

  /** Lists the caller's games of several seats that are not over. */
  shared(page: PageRequest, caller: Player, job: Job): Promise<Page<GameView>> {
    const query = {
      playerId: caller.id,
      statuses: ['waiting', 'playing', 'paused'],
      onlyShared: true,
    } as const;
    return this.from((range) => this.resources.list({ ...query, ...range }), { ...page, caller }, job);
  }

  live(page: PageRequest, caller: Player | undefined, job: Job): Promise<Page<GameView>> {
    const list: List = (range) =>
      this.resources.listLive(this.clock.now() - LIVE_MS, this.attended.ids(), range);
    return this.from(list, { ...page, caller }, job);
  }

  open(page: Omit<GameListRequest, 'caller'>, caller: Player | undefined, job: Job): Promise<Page<GameView>> {
    return this.from((range) => this.resources.listOpen(range), { ...page, caller }, job);
  }

  /** Returns a page of the games that `list` finds. */
  from(list: List, request: GameListRequest, job: Job): Promise<Page<GameView>> {
    return fillPage(this.entries(list, request, job), request.first, job);
  }

  private served(kind: string | undefined): string[] {
    const { all, kinds } = this.rulebook;
    if (kind !== undefined && !kinds.includes(kind))
      throw invalidField('kind', `Must be one of ${kinds.join(', ')}`);
    return all.filter((rules) => rules.kind === (kind ?? rules.kind)).map(({ id }) => id);
  }

  private async *entries(
    list: List,
    { kind, caller, first, after }: GameListRequest,
    job: Job,
  ): AsyncIterable<Entry<GameView>> {
    const places = await list({ served: this.served(kind), after: timeCursorIn(after), limit: first + 1 });
    for (let start = 0; start < places.length; start += GAMES_PER_READ) {
      const batch = places.slice(start, start + GAMES_PER_READ);
      let reading: Promise<SavedGame[]> | undefined;
      for (const { at, id } of batch) {
        const item = async (): Promise<GameView | undefined> => {
          const games = await (reading ??= this.resources.getMany(batch.map((it) => it.id)));
          const saved = games.find(({ origin }) => origin.id === id);
          // It may have been deleted or made private since it was listed.
          return saved && mayRead(saved, caller?.id) ? this.view(saved, caller?.id, job) : undefined;
        };
        yield { cursor: cursorAt(at, id), item };
      }
    }
  }

  private async view(
    saved: SavedGame,
    readerId: string | undefined,
    job: Job,
  ): Promise<GameView | undefined> {
    try {
      return viewOf(await this.loader.withNames(await this.loader.restore(saved, job)), readerId);
    } catch (error) {
      // The game is gone, or its fault has been logged. The rest of the list must still be returned.
      if (hasCode(error, 'RULES_CHANGED', 'INTERNAL', 'NOT_FOUND')) return undefined;
      throw error;
    }
  }
}
