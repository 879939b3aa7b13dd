import type { Definition } from '../../domain/game/definition/definition.js';
import type { EventOf, InputOf } from '../engine/definition-types.js';
import { ROUTES } from './generated/operations.gen.js';
import type {
  GameEventsData,
  PacmanFramesData,
  PacmanLeaderboardData,
  Player,
  ScoreDailyBoard,
  ScoreLeaderboard,
  TickForkInput,
  XonixDailyData,
} from './generated/types.gen.js';
import type { AnyGame, CreateOptions, MatchOptions, TypesOf } from './kind-types.js';
import { checkKind, type Live, type LiveGameOf, type WatchOptions } from './live-game.js';
import { call, type CallOptions, type Connection } from './rest.js';

type LeaderboardQuery = NonNullable<PacmanLeaderboardData['query']>;

export interface Ratings {
  items: { rank: number; player: Player; rating: number; games: number }[];
  nextCursor: string | null;
}

/** A match that waits for players. Asking for a match with the same options joins it. */
export interface WaitingMatch<D extends Definition = Definition> {
  seats: number;
  /** How many players wait in it. */
  players: number;
  ranked: boolean;
  turnSeconds: number | null;
  setup: TypesOf<D>['game']['setup'];
}

interface EventPage<D extends Definition> {
  items: EventOf<D>[];
  nextCursor: string | null;
}

/** The arguments of a call whose input may be left out if none of its fields is required. */
type Call<Input> = object extends Input
  ? [input?: Input, options?: CallOptions]
  : [input: Input, options?: CallOptions];

/** One kind of game, with the types of its definition. */
export class KindClient<D extends Definition = Definition> {
  constructor(
    readonly kind: string,
    private readonly connection: Connection,
    private readonly watchGame: (game: AnyGame, options?: WatchOptions) => Live,
  ) {}

  /** Creates a game. The input has the kind's setup, beside the fields that every kind takes. */
  create(...[input, options]: Call<CreateOptions<D>>): Promise<TypesOf<D>['game']> {
    return this.call('POST', 'games', { input }, options);
  }

  /** Joins a game that waits for the same match, or creates it. It is `waiting` until every seat is taken. */
  match(...[input, options]: Call<MatchOptions<D>>): Promise<TypesOf<D>['game']> {
    return this.call('POST', 'matches', { input }, options);
  }

  /** Returns the matches that wait for players, last joined first. */
  waitingMatches(options?: CallOptions): Promise<{ items: WaitingMatch<D>[] }> {
    return this.call('GET', 'matches', {}, options);
  }

  /** Returns the game of this kind that has the id. */
  get(id: string, options?: CallOptions): Promise<TypesOf<D>['game']> {
    return this.call('GET', 'games/{id}', { id }, options);
  }

  /** Makes one move over HTTP, with no live game. */
  move(
    id: string,
    input: TypesOf<D>['move'],
    options?: CallOptions,
  ): Promise<TypesOf<D>['report'] & { game: TypesOf<D>['game'] }> {
    return this.call('POST', 'games/{id}/moves', { id, input }, options);
  }

  /** Lets time pass in a stepped game. The fields of a move, if any, act on the first of those ticks. */
  step(
    id: string,
    input: Partial<InputOf<D>> & { ticks: number },
    options?: CallOptions,
  ): Promise<{ game: TypesOf<D>['game']; events: EventOf<D>[] }> {
    return this.call('POST', 'games/{id}/steps', { id, input }, options);
  }

  /** Watches a game of this kind, which may come from anywhere, such as `api.joinGame` or a list. */
  watch(game: AnyGame, options?: WatchOptions): LiveGameOf<D> {
    checkKind(game, this.kind);
    return this.watchGame(game, options) as LiveGameOf<D>;
  }

  /** Returns the one next game of a finished one. It starts when all its players have asked. */
  rematch(id: string, options?: CallOptions): Promise<TypesOf<D>['game']> {
    return call(this.connection, ROUTES.rematchGame, { id } as object, options) as Promise<
      TypesOf<D>['game']
    >;
  }

  /** Returns a page of a turn game's events so far, as you may see them. */
  events(id: string, query?: GameEventsData['query'], options?: CallOptions): Promise<EventPage<D>> {
    return call(this.connection, ROUTES.gameEvents, { ...query, id } as object, options) as Promise<
      EventPage<D>
    >;
  }

  /** Creates a game of yours with the same history up to `at`. Only a tick game takes a `clock`. */
  fork(id: string, input: TickForkInput = {}, options?: CallOptions): Promise<TypesOf<D>['game']> {
    return this.call('POST', 'games/{id}/forks', { id, input }, options);
  }

  /** Returns a page of a game's past frames. It begins with a keyframe. */
  frames(
    id: string,
    query?: PacmanFramesData['query'],
    options?: CallOptions,
  ): Promise<{ items: TypesOf<D>['frame'][]; nextCursor: string | null }> {
    return this.call('GET', 'games/{id}/frames', { ...query, id }, options);
  }

  /** Only a kind that keeps a score and can be played alone has a leaderboard. */
  leaderboard(query?: LeaderboardQuery, options?: CallOptions): Promise<ScoreLeaderboard> {
    return this.call('GET', 'leaderboard', query, options);
  }

  /** Returns your game of today's challenge, which the first call creates. Only a kind with `daily` has one. */
  playDaily(options?: CallOptions): Promise<TypesOf<D>['game']> {
    return this.call('POST', 'daily', {}, options);
  }

  /** Returns the board of today's challenge or of an earlier one, with your rank and streak. */
  daily(query?: XonixDailyData['query'], options?: CallOptions): Promise<ScoreDailyBoard> {
    return this.call('GET', 'daily', query, options);
  }

  /** Only a kind with several seats has ratings. */
  ratings(query?: Omit<LeaderboardQuery, 'clock' | 'period'>, options?: CallOptions): Promise<Ratings> {
    return this.call('GET', 'ratings', query, options);
  }

  private call<Result>(
    method: string,
    route: string,
    request?: object,
    options?: CallOptions,
  ): Promise<Result> {
    const path = `/v1/${encodeURIComponent(this.kind)}/${route}`;
    const takesIdempotencyKey = method === 'POST';
    return call(this.connection, { method, path, takesIdempotencyKey }, request, options) as Promise<Result>;
  }
}
