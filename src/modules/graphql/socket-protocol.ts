import {
  createSourceEventStream,
  type ExecutionArgs,
  type GraphQLError,
  type GraphQLFormattedError,
  type GraphQLSchema,
  getOperationAST,
  OperationTypeNode,
} from 'graphql';
import type { ServerOptions } from 'graphql-ws';
import type { Extra } from 'graphql-ws/use/ws';
import type { GraphqlContext } from '../api/graphql-resolver.js';
import type { Problems } from '../api/problem.js';
import { whileWaitingOn } from '../api/waiting.js';
import { SocketSink } from '../streaming/socket-sink.js';
import { Documents } from './documents.js';
import { formatError } from './format-error.js';

type ConnectionParams = Record<string, unknown> | undefined;

/** How graphql-ws runs our operations. The token is checked for each, so that a refusal can say why. */
export function socketProtocol(
  schema: GraphQLSchema,
  problems: Problems,
): ServerOptions<ConnectionParams, Extra> {
  const documents = new Documents(schema);
  const format = (errors: readonly GraphQLError[]): GraphQLFormattedError[] =>
    errors.map((error) => formatError(problems, error));

  return {
    onSubscribe: (context, id, { query, operationName, variables }) => {
      const { connectionParams, extra } = context;
      const document = documents.read(query);
      if (!('kind' in document)) return document;
      const args: ExecutionArgs = { schema, document, operationName, variableValues: variables };
      const openSink = (field: string): SocketSink =>
        new SocketSink(
          extra.socket,
          extra.request.socket,
          id,
          documents.frameQuery(args).encoder(field, variables),
        );
      const streams = getOperationAST(document, operationName)?.operation === OperationTypeNode.SUBSCRIPTION;
      const contextValue: GraphqlContext = {
        authorization: connectionParams?.authorization ?? connectionParams?.Authorization,
        // graphql-ws forgets an operation when the client completes it or the socket closes, and tells nobody.
        whileWaiting: whileWaitingOn(
          extra.socket,
          ['message', 'close'],
          () => !(id in context.subscriptions),
        ),
        openSink: streams ? openSink : undefined,
      };
      return { ...args, contextValue };
    },
    // Only the source stream: its sink sends the frames, so there are no events for graphql-js to execute.
    subscribe: (args) => createSourceEventStream(args) as Promise<AsyncIterable<never>>,
    onNext: (_context, _id, _payload, _args, { data, errors }) => errors && { data, errors: format(errors) },
    onError: (_context, _id, _payload, errors) => format(errors),
  };
}
