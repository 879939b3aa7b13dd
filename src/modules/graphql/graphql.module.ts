import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { Module } from '@nestjs/common';
import { GraphQLModule } from '@nestjs/graphql';
import type { FastifyRequest } from 'fastify';
import { Api } from '../api/api.js';
import { ApiModule } from '../api/api.module.js';
import { GRAPHQL_PATH } from '../api/graphql-path.js';
import { Problems } from '../api/problem.js';
import { LimitsModule } from '../limits/limits.module.js';
import { Documents } from './documents.js';
import { formatError } from './format-error.js';
import { httpExecution } from './http-execution.js';
import { HttpContexts } from './http-context.js';
import { plainJsonStatus } from './plain-json-status.js';
import { refuseSubscriptions } from './refuse-subscriptions.js';
import { SocketProtocol } from './socket-protocol.js';

function apolloOptions(api: Api, problems: Problems, contexts: HttpContexts): ApolloDriverConfig {
  const { plugin, stringifyResult } = httpExecution();
  return {
    path: GRAPHQL_PATH,
    schema: api.graphqlSchema(),
    context: (request: FastifyRequest) => contexts.of(request),
    stringifyResult,
    formatError: (_formatted, error) => formatError(problems, error),
    autoTransformHttpErrors: false,
    introspection: true,
    // Nest's own GraphiQL loads from a CDN; /playground serves one that does not.
    graphiql: false,
    // The API uses no cookies, so a forged request has no credentials.
    csrfPrevention: false,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      refuseSubscriptions,
      plainJsonStatus,
      plugin,
    ],
  };
}

@Module({
  imports: [ApiModule, LimitsModule],
  providers: [Documents, HttpContexts],
  exports: [Documents, HttpContexts],
})
class DocumentsModule {}

@Module({
  imports: [
    ApiModule,
    LimitsModule,
    DocumentsModule,
    GraphQLModule.forRootAsync({
      driver: ApolloDriver,
      imports: [ApiModule, DocumentsModule],
      inject: [Api, Problems, HttpContexts],
      useFactory: apolloOptions,
    }),
  ],
  providers: [SocketProtocol],
  exports: [SocketProtocol],
})
export class GraphqlModule {}
