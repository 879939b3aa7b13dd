import type { ModuleMetadata, Provider } from '@nestjs/common';
import { graphqlResolvers } from './graphql-resolver.js';
import type { Operation } from './operation.js';
import { restController } from './rest-controller.js';

/** The metadata of a module that serves each operation in both APIs. */
export function serve(operations: readonly Operation[], providers: readonly Provider[] = []): ModuleMetadata {
  return {
    controllers: operations.map(restController),
    providers: [...operations.flatMap(graphqlResolvers), ...providers],
  };
}
