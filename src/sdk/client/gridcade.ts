import type { Definition } from '../../domain/game/definition/definition.js';
import { Credentials } from './credentials.js';
import { GridcadeError, isUnauthenticated } from './errors.js';
import { ROUTES } from './generated/operations.gen.js';
import type { Player } from './generated/types.gen.js';
import { KindClient } from './kind-client.js';
import type { AnyGame, GameOf, Kind } from './kind-types.js';
import { type KnownLiveGame, Live, type LiveGame, type LiveGameOf, type WatchOptions } from './live-game.js';
import { type Api, type CallOptions, type Connection, download, restApi } from './rest.js';
import { ServedKinds } from './served-kinds.js';
import type { Session } from './session.js';
import { Socket } from './socket.js';
import { StoredGuests, type TokenStorage } from './stored-guests.js';

export interface GridcadeOptions<Known extends Definition = never> {
  /** The server's address, such as `http://localhost:8080`. */
  readonly url: string;
  readonly token?: string;
  /**
   * Returns a token from the studio's own sign-in. It is called at first, after a refusal, and before a token
   * expires.
   */
  readonly getToken?: () => string | Promise<string>;
  /** Where to keep a guest's token between visits. */
  readonly storage?: TokenStorage;
  /** How often to retry after `NETWORK`, `UNAVAILABLE` or `RATE_LIMITED`. The default of 6 takes about 7 seconds. */
  readonly retries?: number;
  /** How long each attempt of a call may take. The default of 5 minutes leaves room for the solver and for uploads. */
  readonly timeoutMs?: number;
  /** The studio's definitions, which give types to lists and to `watch`. Nothing reads them at run time. */
  readonly kinds?: readonly Known[];
}

/** `Known` is the union of the studio's definitions. Pass it in place of `kinds` to keep the rules out of a bundle. */
export class Gridcade<Known extends Definition = never> {
  /** Every operation of the API. Writes get an idempotency key, so that retrying them is safe. */
  readonly api: Api<Known>;
  readonly url: string;
  readonly retries: number;
  private readonly guests: StoredGuests;
  private readonly connection: Connection;
  private readonly kindClients = new Map<string, unknown>();
  private session: Session | undefined;

  constructor({ url, token, getToken, storage, retries = 6, timeoutMs = 300_000 }: GridcadeOptions<Known>) {
    this.url = url.replace(/\/+$/, '');
    this.retries = retries;
    this.guests = new StoredGuests(storage, this.url);
    // A guest of an earlier visit must not be used in place of the studio's player.
    const stored = getToken ? undefined : this.guests.current;
    const onReplaced = (): void => this.session?.socket.reset();
    const credentials = new Credentials(token ?? stored, getToken && { getToken, retries, onReplaced });
    this.connection = { url: this.url, credentials, retries, timeoutMs };
    this.api = restApi<Known>(this.connection);
  }

  get token(): string | undefined {
    return this.connection.credentials.token;
  }

  /** Stores the token, and reconnects live games with it. Games that `rotateToken` has ended stay closed. */
  useToken(token: string): void {
    this.guests.replace(token);
    this.switchTo(token);
  }

  /**
   * Returns the player who owns the token. If the server knows none of the stored tokens, it creates a guest, who is
   * used until one of them works again. A studio's token that is refused rejects with `UNAUTHENTICATED`.
   */
  async signIn(name?: string): Promise<Player> {
    if (this.connection.credentials.isFromStudio) return this.api.me();
    const { guests, token: current } = this;
    const tokens =
      current === undefined || current === guests.current
        ? guests.all
        : [...new Set([current, ...guests.all])];
    for (const token of tokens) {
      const player = await this.apiAs(token)
        .me()
        .catch((error: unknown) => {
          if (!isUnauthenticated(error)) throw error;
        });
      if (!player) continue;
      if (token !== current) this.becomeGuest(token, tokens);
      return player;
    }
    const { player, token } = await this.apiAs(undefined).createGuest({ input: { name } });
    this.becomeGuest(token, [...tokens, token]);
    return player;
  }

  /**
   * Moves a guest's data to the studio's player. Without a token, it links every stored guest and removes their tokens.
   * Returns false if there was no guest to link.
   */
  async linkGuest(token?: string): Promise<boolean> {
    let linked = false;
    for (const each of token === undefined ? this.guests.all : [token]) {
      try {
        await this.api.linkGuest({ input: { token: each } });
        this.guests.remove(each);
        linked = true;
      } catch (error) {
        if (!(error instanceof GridcadeError && error.code === 'NOT_FOUND')) throw error;
      }
    }
    return linked;
  }

  /**
   * Returns everything stored about the player, as the bytes of a JSON file of any size. The stream fails if
   * it is cut short.
   */
  export(options?: Pick<CallOptions, 'signal'>): Promise<ReadableStream<Uint8Array>> {
    return download(this.connection, ROUTES.exportMe, options);
  }

  /**
   * Returns a client for one kind. A definition gives it types, and only its `kind` is read. A name leaves it
   * untyped, unless it is one of the client's `kinds`. The same kind always gives the same object.
   */
  kind<Name extends Known['kind']>(kind: Name): KindClient<Extract<Known, { kind: Name }>>;
  kind<D extends Definition = Definition>(kind: D | string): KindClient<D>;
  kind(kind: Definition | string): unknown {
    const name = typeof kind === 'string' ? kind : kind.kind;
    if (!this.kindClients.has(name))
      this.kindClients.set(
        name,
        new KindClient(name, this.connection, (game, options) => this.watch(game, options)),
      );
    return this.kindClients.get(name);
  }

  /** Returns a live game, which follows the server and takes moves. Close it when you are done. */
  watch<K extends Kind>(game: GameOf<K> & { kind: K }, options?: WatchOptions): LiveGame<K>;
  watch<K extends Kind | Known['kind']>(
    game: AnyGame & { kind: K },
    options?: WatchOptions,
  ): KnownLiveGame<Known, K>;
  watch(game: AnyGame, options?: WatchOptions): LiveGameOf;
  watch(game: AnyGame, options?: WatchOptions): Live {
    return new Live(game, (this.session ??= this.openSession()), options);
  }

  private apiAs(token: string | undefined): Api {
    return restApi({ ...this.connection, credentials: new Credentials(token) });
  }

  private becomeGuest(token: string, all: readonly string[]): void {
    // Another tab may have stored a guest meanwhile.
    this.guests.save(token, [...new Set([...all, ...this.guests.all])]);
    this.switchTo(token);
  }

  private switchTo(token: string): void {
    this.connection.credentials.token = token;
    this.session?.socket.reset();
  }

  private openSession(): Session {
    const socket = new Socket(this.connection);
    return { socket, kinds: new ServedKinds(socket), retries: this.retries };
  }
}
