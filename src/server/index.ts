// The public surface of `gridcade/server`. Whatever is exported here must keep working.
import type { Definition } from '../domain/game/definition/definition.js';
import { type Options, settingsOf } from '../modules/settings/settings.js';
import type { DrawingFiles } from './files/drawing-files.js';
import type { RunningServer } from './running-server.js';
import { startServer } from './start-server.js';

export type { RunningServer };

/** The settings, in camel case. The environment is not read. */
export interface ServerOptions extends Options {
  /** Served beside the built-in games, unless `builtInGames` is false. */
  readonly games?: readonly Definition[];
  /** By kind, the file of a module that draws it in the arcade. */
  readonly drawings?: DrawingFiles;
}

/** Starts a server. Two in one process share nothing. */
export async function createServer({
  games = [],
  drawings,
  ...options
}: ServerOptions = {}): Promise<RunningServer> {
  const server = await startServer(settingsOf(options), games, {}, drawings);
  return { url: server.url, close: () => server.close() };
}
