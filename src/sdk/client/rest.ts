import type { Definition } from '../../domain/game/definition/definition.js';
import type { Credentials } from './credentials.js';
import { errorOf, GridcadeError, networkError } from './errors.js';
import { type Operations, ROUTES } from './generated/operations.gen.js';
import type { Game, GameKind, GamePage, Problem } from './generated/types.gen.js';
import type { KnownGame } from './kind-types.js';
import { newIdempotencyKey, withRetries, withTimeout } from './retry.js';

export interface CallOptions {
  readonly signal?: AbortSignal;
  /** By default each call generates its own key. Pass one to retry safely across restarts of your program too. */
  readonly idempotencyKey?: string;
  /** Replaces the client's `timeoutMs` for this call. */
  readonly timeoutMs?: number;
}

/** Where to send requests, and as whom. */
export interface Connection {
  readonly url: string;
  readonly credentials: Credentials;
  readonly retries: number;
  readonly timeoutMs: number;
}

type Part<Data, Key extends keyof Data> = [NonNullable<Data[Key]>] extends [never]
  ? unknown
  : NonNullable<Data[Key]>;

type Body<Given> = Blob extends Given ? Given | Uint8Array | string : Given;

/** A request has the path and query parameters by name, and the body as `input`, as in GraphQL. */
type Request<Data extends { path?: unknown; query?: unknown; body?: unknown }> = Part<Data, 'path'> &
  Part<Data, 'query'> &
  (undefined extends Data['body'] ? { input?: Data['body'] } : { input: Body<Data['body']> });

/** A list's `kind` filter also takes the kinds of `D`. */
type RequestWith<D extends Definition, Given> = {
  [Key in keyof Given]: Key extends 'kind'
    ? GameKind extends Given[Key]
      ? Given[Key] | D['kind']
      : Given[Key]
    : Given[Key];
};

/** Where the OpenAPI document has a game of any built-in kind, a game of `D` may come too. */
type ResponseWith<D extends Definition, Given> = [Game, Given] extends [Given, Game]
  ? KnownGame<D>
  : [GamePage, Given] extends [Given, GamePage]
    ? Omit<GamePage, 'items'> & { items: KnownGame<D>[] }
    : Given;

/** Every operation, under its OpenAPI operation id. `D` are the definitions of the studio's kinds. */
export type Api<D extends Definition = never> = {
  readonly [Id in keyof Operations]: (
    ...call: object extends Request<Operations[Id]['request']>
      ? [request?: RequestWith<D, Request<Operations[Id]['request']>>, options?: CallOptions]
      : [request: Request<Operations[Id]['request']>, options?: CallOptions]
  ) => Promise<ResponseWith<D, Operations[Id]['response']>>;
};

interface Route {
  readonly method: string;
  readonly path: string;
  readonly takesIdempotencyKey: boolean;
}

type UrlParameters = Record<string, string | number | string[] | null | undefined>;

export function restApi<D extends Definition = never>(connection: Connection): Api<D> {
  const methods = Object.entries(ROUTES).map(([id, route]) => [
    id,
    (request?: object, options?: CallOptions) => call(connection, route, request, options),
  ]);
  return Object.fromEntries(methods) as Api<D>;
}

/** A blob's type may name its charset. */
function fileType(file: unknown): string {
  return file instanceof Blob && /charset=/i.test(file.type) ? file.type : 'application/octet-stream';
}

export function call(
  connection: Connection,
  { method, path, takesIdempotencyKey }: Route,
  { input, ...parameters }: { input?: unknown } = {},
  { signal, idempotencyKey, timeoutMs = connection.timeoutMs }: CallOptions = {},
  read: (response: Response) => unknown = readBody,
): Promise<unknown> {
  const { url, credentials, retries } = connection;
  const isFile = typeof input === 'string' || input instanceof Blob || input instanceof Uint8Array;
  const headers = new Headers();
  if (takesIdempotencyKey) headers.set('idempotency-key', idempotencyKey ?? newIdempotencyKey());
  if (input !== undefined) headers.set('content-type', isFile ? fileType(input) : 'application/json');
  const body = isFile ? (input as Blob) : JSON.stringify(input);
  const target = url + pathWithQuery(path, parameters);
  return credentials.use((token) => {
    if (token !== undefined) headers.set('authorization', `Bearer ${token}`);
    const attempt = (limited: AbortSignal): Promise<unknown> =>
      send(target, { method, headers, body, signal: limited }, read);
    return withRetries(() => withTimeout(attempt, timeoutMs, signal), retries, signal);
  });
}

/** Returns the response body as a stream. A failure after the stream has begun is not retried. */
export function download(
  connection: Connection,
  route: Route,
  options?: CallOptions,
): Promise<ReadableStream<Uint8Array>> {
  return call(connection, route, {}, options, ({ body }) => body) as Promise<ReadableStream<Uint8Array>>;
}

function pathWithQuery(template: string, parameters: UrlParameters): string {
  let path = template;
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (path.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(String(value)));
    else for (const each of [value ?? []].flat()) query.append(name, String(each));
  }
  return `${path}?${query.toString()}`.replace(/\?$/, '');
}

async function readBody(response: Response): Promise<unknown> {
  const text = await response.text();
  return response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : text || undefined;
}

/** Whether a success is somebody else's, such as a Wi-Fi login page. */
function isForeign({ status, headers }: Response): boolean {
  return status !== 204 && !/json|text\/plain/.test(headers.get('content-type') ?? '');
}

async function send(
  target: string,
  init: RequestInit,
  read: (response: Response) => unknown,
): Promise<unknown> {
  let response: Response;
  let text: string;
  try {
    response = await fetch(target, init);
    if (response.ok && !isForeign(response)) return await read(response);
    text = await response.text();
  } catch (error) {
    init.signal?.throwIfAborted();
    throw networkError(error);
  }
  const type = response.headers.get('content-type') ?? '';
  const { status } = response;
  const retryAfter = Number(response.headers.get('retry-after')) || undefined;
  if (!type.includes('problem+json')) {
    // This response comes from a proxy in front of Gridcade, or from a network that wants a login (511).
    const message = `The response, HTTP ${status}, did not come from Gridcade.`;
    if (status < 500 || status === 511) throw new GridcadeError('NETWORK', message, { retryAfter });
    throw new GridcadeError('UNAVAILABLE', `The server responded with HTTP ${status}.`, {
      status,
      retryAfter,
    });
  }
  throw errorOf(JSON.parse(text) as Problem);
}
