import type { Server } from 'node:http';
import { openDatabase } from '../../infra/open-storage.js';
import { Storage } from '../../infra/storage.js';
import type { Database } from '../../infra/typeorm/database.js';
import { Drawings } from '../../modules/kinds/drawings.js';
import type { Settings } from '../../modules/settings/settings.js';
import type { Reporter } from '../../runtime/reporter.js';
import { BUILT_IN_STORAGE } from '../../server/plugins.js';
import { type StartedServer, startServer } from '../../server/start-server.js';
import type { Build } from './build.js';
import { carryGames } from './carry-games.js';

/** A server closes its storage when it stops, but this one must outlive every reload. */
class LastingStorage extends Storage {
  override close(): Promise<void> {
    return Promise.resolve();
  }
}

interface Running {
  readonly build: Build;
  readonly server: StartedServer;
}

/** The real server, with the arcade and the API. Each build gets a new one, on the same players and games. */
export class ApiServer {
  private readonly storage: Storage;
  private running: Promise<Running>;

  private constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly reporter: Reporter,
    build: Build,
  ) {
    this.storage = new LastingStorage(database, BUILT_IN_STORAGE);
    this.running = this.start(build);
  }

  static async open(settings: Settings, reporter: Reporter, build: Build): Promise<ApiServer> {
    const database = await openDatabase('memory:', BUILT_IN_STORAGE, 'server');
    const api = new ApiServer(database, settings, reporter, build);
    await api.running;
    return api;
  }

  /** During a reload it waits for the next server, so that no request fails for that reason. */
  async http(): Promise<Server> {
    return (await this.running).server.http;
  }

  /** If the server cannot start with this build, it throws, and goes on with the earlier one. */
  async reload(next: Build): Promise<void> {
    const earlier = this.running;
    const attempt = earlier.then(async ({ build, server }) => {
      await server.close();
      await carryGames(this.storage, build.rulebook, next.rulebook);
      return this.start(next);
    });
    this.running = attempt.catch(async () => this.start((await earlier).build));
    await attempt;
  }

  async close(): Promise<void> {
    await (await this.running).server.close();
    await this.database.close();
  }

  private async start(build: Build): Promise<Running> {
    const { storage, reporter } = this;
    const replaced = { storage, reporter, drawings: new Drawings(build.drawings) };
    return {
      build,
      server: await startServer(
        { ...this.settings, port: 0 },
        build.rulebook.all.map(({ definition }) => definition),
        replaced,
      ),
    };
  }
}
