import { startServer } from '../server.js';
import { readSettings } from '../settings.js';

export async function serve(): Promise<void> {
  const settings = readSettings(process.env);
  const server = await startServer(settings);
  console.log(
    [
      `Gridcade is running at ${server.url}`,
      `  Playground  ${server.url}/playground`,
      `  REST docs   ${server.url}/docs`,
      `  GraphQL     ${server.url}/graphql`,
      `  Database    ${settings.databaseUrl}`,
    ].join('\n'),
  );
  await new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  await server.close();
}
