import { syncBuiltinESMExports } from 'node:module';
import type { Writable } from 'node:stream';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { readSettings } from '../modules/settings/settings.js';
import type { RunningServer } from '../server/running-server.js';
import { type GameOptions, withGames } from './games.js';
import { Agent } from './mcp/agent.js';
import { createMcpServer } from './mcp/tools.js';

export interface McpOptions extends GameOptions {
  readonly url?: string;
}

export async function mcp(options: McpOptions): Promise<void> {
  const output = reserveStdout();
  const { url } = options;
  const server = url === undefined ? await startOwnServer(options) : { url, close: () => undefined };
  const token = process.env.GRIDCADE_TOKEN?.trim() || undefined;
  const agent = new Agent({ url: server.url, token, isOwnServer: url === undefined });
  const ended = new Promise((resolve) => {
    process.stdin.on('end', resolve).on('close', resolve);
    process.on('SIGINT', resolve).on('SIGTERM', resolve);
  });
  const connection = serveStdio(() => createMcpServer(agent), {
    transport: new StdioServerTransport(process.stdin, output),
    onerror: (error) => console.error(`gridcade: ${error.message}`),
  });
  await ended;
  await connection.close();
  agent.close();
  await server.close();
}

/** Returns standard output. From now on the console, the log and the threads get standard error in its place. */
function reserveStdout(): Writable {
  const { stdout, stderr } = process;
  Object.defineProperty(process, 'stdout', { value: stderr });
  syncBuiltinESMExports();
  return stdout;
}

async function startOwnServer(options: GameOptions): Promise<RunningServer> {
  const settings = readSettings({
    LOG_LEVEL: 'warn',
    RATE_LIMIT: 'off',
    ...process.env,
    HOST: '127.0.0.1',
    PORT: '0',
    DATABASE_URL: process.env.DATABASE_URL?.trim() || 'memory:',
  });
  const server = await withGames(options, async (games) => {
    const { startServer } = await import('../server/start-server.js');
    return startServer(settings, games);
  });
  console.error(`Gridcade is running at ${server.url}`);
  return server;
}
