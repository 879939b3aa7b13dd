import { giveBackMemory } from '../infra/give-back-memory.js';
import { Metrics } from '../infra/metrics.js';
import { withoutSecrets } from '../infra/typeorm/postgres-url.js';
import { readSettings } from '../modules/settings/settings.js';
import { type GameOptions, withGames } from './games.js';

/** The server must stop within the 5 seconds that the docs promise. */
const STOP_MS = 4500;

export interface ServeOptions extends GameOptions {
  readonly builtInGames: boolean;
}

export async function serve(options: ServeOptions): Promise<void> {
  const settings = readSettings(
    options.builtInGames ? process.env : { ...process.env, BUILT_IN_GAMES: 'off' },
  );
  const metrics = new Metrics();
  metrics.includeProcess();
  // Signals are handled from the start, so that one during start-up also stops the server cleanly.
  const signalled = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  const server = await withGames(options, async (games) => {
    // This import is most of start-up, so a mistake in the settings or in a game's file is reported before it.
    const { startServer } = await import('../server/start-server.js');
    return startServer(settings, games, { metrics });
  });
  await giveBackMemory();
  console.log(
    [
      `Gridcade is running at ${server.url}`,
      `  Arcade      ${server.url}/`,
      `  Playground  ${server.url}/playground`,
      `  REST docs   ${server.url}/docs`,
      `  GraphQL     ${server.url}/graphql`,
      `  Database    ${withoutSecrets(settings.databaseUrl)}`,
    ].join('\n'),
  );
  await signalled;
  setTimeout(() => {
    console.error('gridcade: The database did not answer in time. No acknowledged write is lost.');
    // Not exit(), which would wait for the driver's thread.
    process.kill(process.pid, 'SIGKILL');
    // A container's first process is still here, since it cannot send itself that signal.
    process.abort();
  }, STOP_MS).unref();
  await server.close();
}
