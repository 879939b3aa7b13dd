import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { Module } from '@nestjs/common';
import { GraphQLModule } from '@nestjs/graphql';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { GraphqlContext } from '../api/graphql-resolver.js';
import { GRAPHQL_PATH } from '../api/http-adapter.js';
import { Problems } from '../api/problem.js';
import { whileResponseIsOpen } from '../api/waiting.js';
import { formatError } from './format-error.js';
import { withPlainFields } from './plain-fields.js';
import { plainJsonStatus } from './plain-json-status.js';
import { refuseSubscriptions } from './refuse-subscriptions.js';
import { SocketServer } from './socket-server.js';

function apolloOptions(problems: Problems): ApolloDriverConfig {
  return {
    path: GRAPHQL_PATH,
    autoSchemaFile: true,
    transformSchema: withPlainFields,
    context: ({ headers }: FastifyRequest, reply: FastifyReply): GraphqlContext => ({
      authorization: headers.authorization,
      whileWaiting: whileResponseIsOpen(reply.raw),
    }),
    formatError: (_formatted, error) => formatError(problems, error),
    autoTransformHttpErrors: false,
    introspection: true,
    // Nest's own GraphiQL loads from a CDN; /playground serves one that does not.
    graphiql: false,
    // There is no cookie for a forged request to ride on.
    csrfPrevention: false,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      refuseSubscriptions,
      plainJsonStatus,
    ],
  };
}

@Module({
  imports: [
    GraphQLModule.forRootAsync({ driver: ApolloDriver, inject: [Problems], useFactory: apolloOptions }),
  ],
  providers: [SocketServer],
})
export class GraphqlModule {}
