import type { Abstract, Type } from '@nestjs/common';
import { z } from 'zod';
import type { Player } from '../../domain/common/player.js';
import type { Job } from '../../domain/features/job.js';
import type { Idempotency } from '../../domain/features/receipts.js';
import type { StreamSink } from '../../runtime/streams/stream-sink.js';
import type { UploadedFile } from './body.js';
import type { Download } from './download.js';

export type Method = 'GET' | 'POST' | 'PATCH' | 'DELETE';
type OperationType = 'query' | 'mutation' | 'subscription' | 'field' | 'download';
/**
 * - `anyone`: needs no token, but one that is sent must be valid.
 * - `player`: needs a valid token.
 * - `token`: needs a token, which the operation checks itself.
 * - `admin`: needs `ADMIN_TOKEN`, and has no caller.
 */
export type Access = 'anyone' | 'player' | 'token' | 'admin';

/** A request, authenticated and validated, whichever API it came through. */
export interface Call<Args = unknown, Input = unknown, Who extends Access = Access> {
  readonly args: Args;
  readonly input: Input;
  readonly caller: Who extends 'player' ? Player : Player | undefined;
  readonly token: Who extends 'anyone' | 'admin' ? string | undefined : string;
  readonly idempotency: Idempotency | undefined;
  /** Replaces `input` when a REST request uploads a file. */
  readonly file: UploadedFile | undefined;
  readonly job: Job;
}

interface Declaration<Service, Args extends z.ZodRawShape, Who extends Access> {
  /** The section of the API documentation that it appears in. */
  readonly tag: string;
  readonly summary: string;
  readonly description?: string;
  readonly rest: `${Method} /${string}`;
  readonly access: Who;
  readonly openToBanned?: boolean;
  /** Path and query parameters in REST, arguments in GraphQL. */
  readonly args?: Args;
  /** Its cost in rate-limit points, 1 by default. A list also pays for its page size, and long work for its time. */
  readonly cost?: number;
  /** A player's calls run in the order in which they came, however long each takes to authenticate. */
  readonly keepsOrder?: boolean;
  /** The live games of gridcade/client call it over their WebSocket. */
  readonly isLive?: boolean;
  /** Accepts up to 16 MB: as JSON input or, in REST, as the bytes of a file. */
  readonly upload?: 'json' | 'file';
  /** For a `field`, the type that has it. The parent's id takes the place of the argument `id`. */
  readonly parent?: z.ZodType;
  /** For an output that REST wraps in an object and GraphQL returns as it is. */
  readonly restOutput?: { readonly schema: z.ZodType; readonly from: (output: unknown) => object };
  /** The provider that `run` is given. */
  readonly using: Type<Service> | Abstract<Service>;
}

type ArgsOf<Args extends z.ZodRawShape> = z.output<z.ZodObject<Args>>;

/** One thing that the API can do, declared once for REST, GraphQL, validation and both schema files. */
export interface Operation extends Omit<Declaration<unknown, z.ZodRawShape, Access>, 'rest' | 'args'> {
  readonly type: OperationType;
  readonly name: string;
  readonly method: Method;
  readonly path: string;
  readonly status: number;
  readonly args: z.ZodObject;
  readonly input?: z.ZodType | undefined;
  /** For a subscription, each frame. */
  readonly output: z.ZodType;
  readonly event?: string;
  readonly takesIdempotencyKey: boolean;
  run(service: never, call: never, sink: never): unknown;
}

export function operation<Service, Args extends z.ZodRawShape, Input extends z.ZodType, Who extends Access>(
  declaration: Declaration<Service, Args, Who> & {
    readonly graphql: `${'query' | 'mutation' | 'field'} ${string}`;
    /** The body in REST, the argument `input` in GraphQL. */
    readonly input?: Input;
    readonly output: z.ZodType;
    readonly status?: 201 | 204;
    /** True by default for a mutation that needs a player's token. */
    readonly takesIdempotencyKey?: boolean;
    run(service: Service, call: Call<ArgsOf<Args>, z.output<Input>, Who>): unknown;
  },
): Operation {
  return { status: 200, ...declaration, ...parseDeclaration(declaration) };
}

/** Server-sent events in REST, a subscription in GraphQL. */
export function stream<Service, Args extends z.ZodRawShape, Who extends Access>(
  declaration: Declaration<Service, Args, Who> & {
    readonly graphql: `subscription ${string}`;
    readonly output: z.ZodType;
    /** The name of its server-sent events, if they are not frames. */
    readonly event?: 'update';
    run(service: Service, call: Call<ArgsOf<Args>, undefined, Who>, sink: StreamSink): Promise<void>;
  },
): Operation {
  return { status: 200, ...declaration, ...parseDeclaration(declaration) };
}

/** JSON of any size, which only REST can stream. */
export function download<Service, Args extends z.ZodRawShape, Who extends Access>(
  declaration: Declaration<Service, Args, Who> & {
    readonly name: string;
    readonly output: z.ZodType;
    run(service: Service, call: Call<ArgsOf<Args>, undefined, Who>): Promise<Download>;
  },
): Operation {
  const graphql = `download ${declaration.name}`;
  return { status: 200, ...declaration, ...parseDeclaration({ ...declaration, graphql }) };
}

function parseDeclaration(
  declaration: Declaration<unknown, z.ZodRawShape, Access> & {
    readonly graphql: string;
    readonly takesIdempotencyKey?: boolean;
  },
): Pick<Operation, 'type' | 'name' | 'method' | 'path' | 'args' | 'takesIdempotencyKey'> {
  const [method, path] = declaration.rest.split(' ') as [Method, string];
  const [type, name] = declaration.graphql.split(' ') as [OperationType, string];
  const takesIdempotencyKey =
    declaration.takesIdempotencyKey ??
    (type === 'mutation' && ['player', 'token'].includes(declaration.access));
  return { type, name, method, path, args: z.strictObject(declaration.args ?? {}), takesIdempotencyKey };
}

/** Whether a request must carry input, or an empty one will do. */
export function requiresInput({ input, upload }: Operation): boolean {
  return upload !== undefined || input?.safeParse({}).success === false;
}
