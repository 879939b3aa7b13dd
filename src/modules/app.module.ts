import { type DynamicModule, Module } from '@nestjs/common';
import { DefinitionFault } from '../domain/game/definition/definition-faults.js';
import type { Rulebook } from '../domain/game/engine/rulebook.js';
import { AccountsModule } from './accounts/accounts.module.js';
import { AdminModule } from './admin/admin.module.js';
import { Api } from './api/api.js';
import type { ServingModule } from './api/serve.js';
import type { Dependencies } from './core/dependencies.js';
import { DependenciesModule } from './core/dependencies.module.js';
import { WebhooksModule } from './core/webhooks.module.js';
import type { GamePlugin } from './games/common/game-plugin.js';
import { GraphqlModule } from './graphql/graphql.module.js';
import type { Drawings } from './kinds/drawings.js';
import { KindsModule } from './kinds/kinds.module.js';
import { MetricsModule } from './monitoring/metrics.module.js';
import { MonitoringModule } from './monitoring/monitoring.module.js';
import { PagesModule } from './pages/pages.module.js';
import { PlayersModule } from './players/players.module.js';
import { ReplaysModule } from './replays/replays.module.js';
import { SavedGamesModule } from './saved-games/saved-games.module.js';
import { SocketsModule } from './sockets/sockets.module.js';

const SHARED = [PlayersModule, AccountsModule, KindsModule, SavedGamesModule, ReplaysModule];

/** The modules and the API of a server. Constructing it starts nothing, and finds every fault in a definition. */
export class App {
  readonly api: Api;
  private readonly kinds: ServingModule[];

  /** Throws a DefinitionFault. */
  constructor(
    readonly rulebook: Rulebook,
    pluginOf: (definition: unknown) => GamePlugin,
  ) {
    this.api = new Api(rulebook.kinds);
    for (const { operations } of SHARED) this.api.add(operations);
    this.kinds = rulebook.latest.map(({ kind, definition }) => {
      const module = pluginOf(definition).module(rulebook.versionsOf(kind));
      try {
        this.api.add(module.operations);
      } catch (error) {
        throw new DefinitionFault(
          definition,
          'kind',
          `${(error as Error).message} Rename the kind, or the zod id that this name comes from.`,
        );
      }
      return module;
    });
  }

  moduleWithin(dependencies: Dependencies, drawings: Drawings): DynamicModule {
    const values = DependenciesModule.of(dependencies, this.rulebook, this.api, drawings);
    const admin = dependencies.settings.adminToken === undefined ? [] : [AdminModule];
    const metrics = dependencies.settings.metricsToken === undefined ? [] : [MetricsModule];
    return {
      module: AppModule,
      imports: [
        values,
        ...SHARED,
        ...this.kinds,
        ...WebhooksModule.ifSet(dependencies),
        ...admin,
        ...metrics,
      ],
    };
  }
}

@Module({ imports: [GraphqlModule, SocketsModule, MonitoringModule, PagesModule] })
class AppModule {}
