import { LRUCache } from 'lru-cache';
import { isRecord } from '../../domain/common/is-record.js';
import { type AnyGame, Gridcade } from '../../sdk/client/index.js';
import { explain } from './errors.js';
import { type Fields, type KindInfo, type Report } from './model.js';
import { Table, type Wait } from './table.js';
import { quote } from './text/values.js';

const REQUEST_TIMEOUT_MS = 10_000;
/** Each holds a stream. One that was dropped opens again when the agent names its game. */
const MAX_OPEN_TABLES = 32;

export interface AgentOptions {
  readonly url: string;
  /** Without one, the agent is a new guest. */
  readonly token: string | undefined;
  /** Games on that server are public, so that the person at this machine can watch. */
  readonly isOwnServer: boolean;
}

/** An agent as one player of one server. It knows only what the API tells that player. */
export class Agent {
  private readonly gridcade: Gridcade;
  private readonly tables = new LRUCache<string, Table>({
    max: MAX_OPEN_TABLES,
    dispose: (table) => table.close(),
  });
  private signingIn: Promise<unknown> | undefined;

  constructor(private readonly options: AgentOptions) {
    const { url, token } = options;
    // The agent is told of a failure at once, and decides itself whether to try again.
    this.gridcade = new Gridcade({ url, token, retries: 0, timeoutMs: REQUEST_TIMEOUT_MS });
  }

  get url(): string {
    return this.gridcade.url;
  }

  async kinds(signal: AbortSignal): Promise<KindInfo[]> {
    const { url } = this;
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
      throw new Error(`--url must be an address such as http://localhost:8080, not ${quote(url)}.`);
    const page = await this.gridcade.api.kinds({}, { signal }).catch((cause: unknown) => {
      throw new Error(`Cannot list the games of ${url}. ${explain(cause, 'it')}`, { cause });
    });
    if (!isRecord(page) || !Array.isArray(page.items)) throw new Error(`${url} is not a Gridcade server.`);
    return page.items;
  }

  async kind(name: string, signal: AbortSignal): Promise<KindInfo> {
    return findKind(await this.kinds(signal), name);
  }

  async newGame(name: string, setup: Fields, wait: Wait): Promise<Report> {
    const { signal } = wait;
    const kind = await this.kind(name, signal);
    await this.signIn();
    const visibility = this.options.isOwnServer ? 'public' : undefined;
    const input = { visibility, ...seatingOf(kind, setup), ...setup } as const;
    const game = await this.gridcade.kind(name).create(input, { signal });
    if (game.status === 'waiting') await this.gridcade.api.createRoomCode({ id: game.id }, { signal });
    // Bots may have the first moves. People cannot come before the agent has told them the code.
    const waitsForBots = game.clock === 'turn' && game.status === 'playing';
    return this.open(kind, game).look(waitsForBots ? wait : { seconds: 0, signal });
  }

  async joinGame(code: string, signal: AbortSignal): Promise<Report> {
    const kinds = await this.kinds(signal);
    await this.signIn();
    const game = await this.gridcade.api.joinByCode({ input: { code } }, { signal });
    return this.open(findKind(kinds, game.kind), game).look({ seconds: 0, signal });
  }

  async table(id: string, signal: AbortSignal): Promise<Table> {
    const table = this.tables.get(id);
    if (table && !table.hasFailed) return table;
    const kinds = await this.kinds(signal);
    const game = await this.gridcade.api.game({ id }, { signal });
    return this.open(findKind(kinds, game.kind), game);
  }

  close(): void {
    this.tables.clear();
  }

  private open(kind: KindInfo, game: AnyGame): Table {
    const table = new Table(this.gridcade, kind, game);
    this.tables.set(game.id, table);
    return table;
  }

  /** A given token is used as it is, since `signIn` would replace a wrong one with a new guest. */
  private async signIn(): Promise<void> {
    if (this.gridcade.token !== undefined) return;
    await (this.signingIn ??= this.gridcade.signIn('Agent').finally(() => (this.signingIn = undefined)));
  }
}

function findKind(kinds: readonly KindInfo[], name: string): KindInfo {
  const found = kinds.find(({ kind }) => kind === name);
  if (found) return found;
  throw new Error(
    `There is no kind ${quote(name)}. The kinds are ${kinds.map(({ kind }) => kind).join(', ')}.`,
  );
}

/** Bots get the other seats, unless the setup keeps some for people. A tick game without people is stepped. */
function seatingOf({ seats, hasBot, pace }: KindInfo, setup: Fields): Fields {
  const others = (typeof setup.seats === 'number' ? setup.seats : seats.min) - 1;
  const bots = setup.bots ?? (hasBot && !setup.open ? others : 0);
  return { ...(seats.max > 1 && { bots }), ...(pace === 'tick' && bots === others && { clock: 'stepped' }) };
}
