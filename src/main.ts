#!/usr/bin/env node
import { program } from 'commander';
import { OperatorError } from './infra/operator-error.js';
import { VERSION } from './package-info.js';

// Each command is loaded only when it runs, so that --help does not wait for Nest.

program.name('gridcade').description('Games as a service, over REST and GraphQL.').version(VERSION);

program
  .command('serve')
  .description('run the server, as set by HOST, PORT and DATABASE_URL')
  .action(async () => (await import('./cli/serve.js')).serve());

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof OperatorError)) throw error;
  console.error(`gridcade: ${error.message}`);
  process.exitCode = 1;
}
