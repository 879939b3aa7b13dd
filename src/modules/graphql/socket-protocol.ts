import { Injectable } from '@nestjs/common';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import {
  createSourceEventStream,
  execute,
  type ExecutionArgs,
  type ExecutionResult,
  getOperationAST,
  GraphQLError,
  type GraphQLFormattedError,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  locatedError,
  OperationTypeNode,
} from 'graphql';
import { type Context, makeServer, type Server, type ServerOptions, type SubscribePayload } from 'graphql-ws';
import { GridcadeError } from '../../domain/common/errors.js';
import { inOneStep } from '../../domain/common/work.js';
import { Stopped } from '../../domain/features/job.js';
import { OneAtATime } from '../../domain/features/one-at-a-time.js';
import { Jobs } from '../../runtime/jobs/jobs.js';
import { Api } from '../api/api.js';
import { Gate } from '../api/gate.js';
import type { GraphqlContext } from '../api/graphql-schema.js';
import { writeResponse } from '../api/json-body.js';
import { Problems } from '../api/problem.js';
import type { Peer, Session } from '../sockets/peer.js';
import { type FrameEncoder, SocketSink } from '../streaming/socket-sink.js';
import { Completion } from './completion.js';
import { Documents } from './documents.js';
import { formatError } from './format-error.js';
import { FrameQuery } from './frame-query.js';
import { clientIdOf, type MessageHandler, OperationIds, withClientId } from './operation-ids.js';
import { PacedExecution } from './paced-execution.js';

const CONNECTION_INIT_TIMEOUT_MS = 3000;

type ConnectionParams = Readonly<Record<string, unknown>> | undefined;

interface Client {
  readonly peer: Peer;
  readonly ids: OperationIds;
}

interface Prepared extends ExecutionArgs {
  readonly contextValue: Required<Pick<GraphqlContext, 'job' | 'execution'>>;
  readonly messageBytes: number;
  readonly peer: Peer;
  readonly id: string;
  /** Whether the client no longer waits for the operation's results. */
  readonly isGone: () => boolean;
}

type Admitted = Prepared | readonly GraphQLError[];

/** graphql-ws would serialize a result in one step, so we send it ourselves and give graphql-ws no results. */
async function* noResults(): AsyncGenerator<never> {}

/** The hooks through which graphql-ws runs operations. The token is checked for each one, so that a refusal can say why. */
@Injectable()
export class SocketProtocol {
  private readonly uploadFields: readonly string[];
  private readonly newDocuments = new OneAtATime<Peer>();
  private server: Server<Client> | undefined;

  constructor(
    private readonly graphql: GraphQLSchemaHost,
    private readonly documents: Documents,
    private readonly problems: Problems,
    private readonly jobs: Jobs,
    private readonly gate: Gate,
    api: Api,
  ) {
    this.uploadFields = api.uploadFields;
  }

  open(peer: Peer): Session {
    // graphql-ws cannot end a stream that is still starting, and its keyframe would go to the next operation with its id.
    const ids = new OperationIds((id) => peer.endStream(id));
    // graphql-ws gives no handler to a socket that it refuses.
    let handle: MessageHandler = () => Promise.resolve();
    const closed = (this.server ??= makeServer(this.options(this.graphql.schema))).opened(
      {
        protocol: peer.socket.protocol,
        send: (message) => peer.write(withClientId(message)),
        close: (code, reason = '') => peer.close(code, withClientId(reason)),
        onMessage: (handler) => (handle = handler as MessageHandler),
      },
      { peer, ids },
    );
    return { receive: (content) => ids.receive(content, handle), closed };
  }

  private options(schema: GraphQLSchema): ServerOptions<ConnectionParams, Client> {
    return {
      connectionInitWaitTimeout: CONNECTION_INIT_TIMEOUT_MS,
      onSubscribe: async (context, id, payload) => {
        try {
          return await this.admit(schema, context, id, payload);
        } catch (error) {
          if (error instanceof GridcadeError)
            return [new GraphQLError(error.message, { originalError: error })];
          if (error instanceof GraphQLError) return [error];
          throw error;
        }
      },
      execute: (args) => this.execute(args as Prepared),
      // The sink sends the frames, so the source stream has no events for graphql-js to execute.
      subscribe: (args) => createSourceEventStream(args) as Promise<AsyncIterable<never>>,
      // The only result that graphql-ws sends is the refusal of a subscription.
      onNext: ({ extra }, _id, _payload, _args, { errors = [] }) => ({
        errors: this.format(extra.peer, errors),
      }),
      onError: ({ extra }, _id, _payload, errors) => this.format(extra.peer, errors),
    };
  }

  private async execute(args: Prepared): Promise<AsyncGenerator<never>> {
    const {
      peer,
      id,
      isGone,
      contextValue: { job, execution },
    } = args;
    const result = await this.run(args);
    execution.finish(result);
    const { data, errors } = result;
    const message = {
      id: clientIdOf(id),
      type: 'next',
      payload: { data, errors: errors && this.format(peer, errors) },
    };
    const json = await writeResponse(message, job, execution.isLight && !errors).catch((error: unknown) => {
      // The server is stopping, or the client no longer waits.
      if (!(error instanceof Stopped)) throw error;
    });
    if (json && !isGone()) peer.write(json);
    return noResults();
  }

  private run(args: Prepared): ExecutionResult | Promise<ExecutionResult> {
    const { execution } = args.contextValue;
    if (!execution.needsPreparing(args)) return this.documents.execute(args, args.messageBytes);
    return execution.prepare(args).then(execute, (error: unknown) => ({
      errors: [locatedError(error, undefined)],
    }));
  }

  private format({ handshake }: Peer, errors: readonly GraphQLError[]): GraphQLFormattedError[] {
    return errors.map((error) => formatError(this.problems, error, handshake.requestId));
  }

  /** A new document takes milliseconds, and so waits for a turn. The socket's later operations wait behind it. */
  private admit(
    schema: GraphQLSchema,
    context: Context<ConnectionParams, Client>,
    id: string,
    payload: SubscribePayload,
  ): Admitted | Promise<Admitted> {
    const { peer } = context.extra;
    const messageBytes = peer.checkMessage(this.uploadFields);
    const prepare = (): Admitted => this.prepare(schema, context, id, payload, messageBytes);
    if (this.documents.isKnown(payload.query) && !this.newDocuments.isBusy(peer)) return prepare();
    return this.newDocuments.run(peer, () =>
      this.jobs.open({ address: peer.handshake.address }).run(inOneStep(prepare)),
    );
  }

  private prepare(
    schema: GraphQLSchema,
    { connectionParams, extra: { peer, ids } }: Context<ConnectionParams, Client>,
    id: string,
    { query, operationName, variables: given }: SubscribePayload,
    messageBytes: number,
  ): Admitted {
    const { address, forwardedFor, authorization } = peer.handshake;
    const { document, aliases, variables, errors } = this.documents.prepare(schema, query, given, address);
    if (errors.length > 0) return errors;

    const args: ExecutionArgs = { schema, document, operationName, variableValues: variables };
    const isSubscription =
      getOperationAST(document, operationName)?.operation === OperationTypeNode.SUBSCRIPTION;
    const isGone = (): boolean => !peer.isOpen || !ids.isWanted(id);
    const job = this.jobs.open(
      { address, forwardedFor },
      { connection: peer.socket, events: ['message', 'close'], isGone },
    );
    const execution = new PacedExecution(job, aliases);
    const contextValue = {
      gate: this.gate,
      authorization: authorizationOf(connectionParams, authorization),
      job,
      execution,
      openSink: isSubscription ? (info: GraphQLResolveInfo) => this.openSink(prepared, info) : undefined,
    } satisfies GraphqlContext;
    const prepared: Prepared = { ...args, contextValue, messageBytes, peer, id, isGone };
    return prepared;
  }

  private openSink(
    { peer, id, isGone, contextValue: { job, execution } }: Prepared,
    info: GraphQLResolveInfo,
  ): SocketSink {
    const query = FrameQuery.of(info);
    const encoder: FrameEncoder = {
      isHeavy: (frame) => execution.isLarge(frame),
      encode: (frame) => query?.encode(frame),
      complete: async (frame) => ({
        data: { [info.path.key]: await new Completion(job).complete(frame, info) },
      }),
    };
    const prefix = `{"id":${JSON.stringify(clientIdOf(id))},"type":"next","payload":`;
    const sink = peer.openStream(id, () => new SocketSink(peer, [prefix, '}'], encoder, job, this.problems));
    if (isGone()) sink.end();
    return sink;
  }
}

/** Clients differ in where they put a token. One in `connection_init` is preferred to one in the upgrade request. */
function authorizationOf(params: ConnectionParams, upgradeHeader: string | undefined): unknown {
  // Any other scheme is meant for a proxy in front of the server, and a browser sends it by itself.
  const bearer = /^Bearer /i.test(upgradeHeader ?? '') ? upgradeHeader : undefined;
  return [authorizationIn(params), authorizationIn(params?.headers), bearer].find(
    (it) => it !== undefined && it !== null && it !== '',
  );
}

function authorizationIn(fields: unknown): unknown {
  const { authorization, Authorization } = (fields ?? {}) as Record<string, unknown>;
  return authorization ?? Authorization;
}
