import 'reflect-metadata';
import { readSettings } from '../modules/settings/settings.js';
import { startDevServer } from './dev/dev-server.js';

/** Whatever the environment says, nothing is saved, nothing is sent to other servers, and only this machine gets in. */
const FIXED = {
  HOST: '127.0.0.1',
  DATABASE_URL: 'memory:',
  NATS_URL: undefined,
  PATH_PREFIX: undefined,
  WEBHOOK_URL: undefined,
  WEBHOOK_SECRET: undefined,
  BUILT_IN_GAMES: 'off',
};

export async function dev(files: readonly string[]): Promise<void> {
  const settings = readSettings({ LOG_LEVEL: 'warn', ...process.env, ...FIXED });
  const signalled = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  const server = await startDevServer(files, settings, console.log);
  console.log(
    [
      `Gridcade is running at ${server.url}`,
      `  Workbench   ${server.url}/dev`,
      `  Arcade      ${server.url}/`,
      `  Playground  ${server.url}/playground`,
      'It reloads whenever you save a file. Games are kept only until it stops.',
    ].join('\n'),
  );
  await signalled;
  await server.close();
}
