import { GridcadeError } from './errors.js';
import type { Player } from './generated/types.gen.js';
import { type GameOf, type Kind, LiveGame } from './live-game.js';
import { type Api, restApi } from './rest.js';
import { Socket } from './socket.js';

/** As a browser's `localStorage`. */
export interface TokenStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

export interface GridcadeOptions {
  /** Such as `http://localhost:8080`. */
  readonly url: string;
  readonly token?: string;
  /** Where to keep a guest's token between visits. */
  readonly storage?: TokenStorage;
  /** How often to try again after a lost connection, `UNAVAILABLE` or `RATE_LIMITED`. By default 6: about 7 s. */
  readonly retries?: number;
}

export class Gridcade {
  /** Every operation of the API. Writes get an idempotency key, so that retrying them is safe. */
  readonly api: Api;
  readonly url: string;
  readonly retries: number;
  private readonly storage: TokenStorage | undefined;
  private readonly storageKey: string;
  private currentToken: string | undefined;
  private socket: Socket | undefined;

  constructor({ url, token, storage, retries = 6 }: GridcadeOptions) {
    this.url = url.replace(/\/+$/, '');
    this.retries = retries;
    this.storage = storage;
    this.storageKey = `gridcade.token ${this.url}`;
    this.currentToken = token ?? storage?.getItem(this.storageKey) ?? undefined;
    this.api = restApi(this);
  }

  get token(): string | undefined {
    return this.currentToken;
  }

  /** Keeps it in the storage, and reconnects live games with it. Those that `rotateToken` has ended stay closed. */
  useToken(token: string): void {
    this.currentToken = token;
    this.storage?.setItem(this.storageKey, token);
    void this.socket?.reset();
  }

  /** Answers the player whose token this is. With none that the server knows, it becomes a new guest. */
  async signIn(name?: string): Promise<Player> {
    try {
      if (this.currentToken !== undefined) return await this.api.me();
    } catch (error) {
      if (!(error instanceof GridcadeError && error.code === 'UNAUTHENTICATED')) throw error;
    }
    const anonymous = restApi({ url: this.url, token: undefined, retries: this.retries });
    const { player, token } = await anonymous.createGuest({ input: { name } });
    this.useToken(token);
    return player;
  }

  /** Follows a game's frames, `rate` a second, and makes moves in it. Close it when done. */
  watch<K extends Kind>(game: GameOf<K> & { kind: K }, { rate }: { rate?: number } = {}): LiveGame<K> {
    return new LiveGame<K>(game, (this.socket ??= new Socket(this)), { rate, retries: this.retries });
  }
}
