#!/usr/bin/env node
import { Argument, Option, program } from 'commander';
import type { CheckOptions } from './cli/check.js';
import type { GameOptions } from './cli/games.js';
import type { McpOptions } from './cli/mcp.js';
import type { NewOptions } from './cli/new.js';
import type { ServeOptions } from './cli/serve.js';
import type { GenerateOptions } from './cli/sokoban/generate.js';
import { OperatorError } from './infra/operator-error.js';
import { VERSION } from './infra/package-info.js';

// Each command is loaded only when it runs, so that --help does not wait for Nest.

program.name('gridcade').description('Games as a service, over REST and GraphQL.').version(VERSION);

const GAME = ['--game <file...>', 'files of your own games, in place of those that GAMES names'] as const;

program
  .command('new')
  .description('write a small project with a game of your own, ready to play, test and deploy')
  .argument('<dir>')
  .addOption(
    new Option('--template <name>', 'the sort of game to start from')
      .choices(['turn', 'cards', 'realtime', 'daily'])
      .default('turn'),
  )
  .action(async (dir: string, options: NewOptions) =>
    (await import('./cli/new.js')).newProject(dir, options),
  );

program
  .command('serve')
  .description('run the server, as set by HOST, PORT and DATABASE_URL')
  .option(...GAME)
  .option('--no-built-in-games', 'serve only your own games, as BUILT_IN_GAMES=off does')
  .action(async (options: ServeOptions) => (await import('./cli/serve.js')).serve(options));

program
  .command('dev')
  .description(
    'serve your own games on this machine with a workbench, and reload them whenever a file is saved',
  )
  .argument('<file...>')
  .action(async (files: string[]) => (await import('./cli/dev.js')).dev(files));

program
  .command('check')
  .description('play seeded games of your own game, to find faults in its rules; needs no server')
  .argument('<file...>')
  .option('--seconds <seconds>', 'how long to play', '2')
  .option('--seed <seed>', 'play only the game of this seed')
  .action(async (files: string[], options: CheckOptions) =>
    (await import('./cli/check.js')).checkFiles(files, options),
  );

program
  .command('mcp')
  .description('let an AI agent play, over the Model Context Protocol on standard input and output')
  .option(...GAME)
  .addOption(
    new Option('--url <url>', 'a running server to play on, in place of one of its own').conflicts('game'),
  )
  .action(async (options: McpOptions) => (await import('./cli/mcp.js')).mcp(options));

program
  .command('schemas')
  .description('write the OpenAPI and GraphQL schemas of what would be served, for code generators')
  .requiredOption('--out <dir>', 'the folder for openapi.json, admin.json and schema.graphql')
  .option(...GAME)
  .action(async (options: GameOptions & { out: string }) =>
    (await import('./cli/schemas.js')).writeSchemas(options),
  );

program
  .command('backup')
  .description('copy the SQLite database to a new file, also while a server runs')
  .argument('<file>')
  .action(async (file: string) => (await import('./cli/backup.js')).backup(file));

program
  .command('copy')
  .description('move an installation to another, empty database, such as from SQLite to PostgreSQL')
  .argument('<from-url>')
  .argument('<to-url>')
  .action(async (from: string, to: string) => (await import('./cli/copy.js')).copy(from, to));

const CHARSET = [
  '--charset <name>',
  'the encoding to read, such as windows-1251; detected by default',
] as const;

const levels = program.command('levels').description('manage the Sokoban collections that every player sees');

levels
  .command('import')
  .description('add level files (XSB, SOK, SLC or Boxoban) to the database, also while a server runs')
  .argument('<file...>')
  .option('--id <id>', 'the id of the collection, in place of one made from the file name')
  .option(...CHARSET)
  .action(async (files: string[], options: { id?: string; charset?: string }) =>
    (await import('./cli/sokoban/levels.js')).importLevels(files, options),
  );

levels
  .command('delete')
  .description('remove an imported collection; games of its levels keep working')
  .argument('<id>')
  .action(async (id: string) => (await import('./cli/sokoban/levels.js')).deleteLevels(id));

program
  .command('solve')
  .description('solve every level in a Sokoban file')
  .argument('<file>')
  .option('--max-ms <ms>', 'how long to search each level', '5000')
  .option(...CHARSET)
  .action(async (file: string, options: { maxMs: string; charset?: string }) =>
    (await import('./cli/sokoban/solve.js')).solveFile(file, options),
  );

program
  .command('generate')
  .description('write a collection of new Sokoban levels; the same options give the same levels')
  .option('--seed <seed>', 'a whole number that chooses the levels', '1')
  .option('--count <count>', 'how many levels', '7')
  .option('--difficulty <1-7>', 'of every level; by default it rises from 1 to 7')
  .option('--out <file>', 'a new file to write, in place of standard output')
  .action(async (options: GenerateOptions) =>
    (await import('./cli/sokoban/generate.js')).generateCollection(options),
  );

program
  .command('verify')
  .description('check that the inputs of a replay lead to its result; needs no server')
  .argument('<file>')
  .usage('<file> [options]')
  .option(...GAME)
  .action(async (file: string, options: GameOptions) =>
    (await import('./cli/verify.js')).verifyFile(file, options),
  );

const ENVIRONMENTS = {
  sokoban: './cli/sokoban/env.js',
  pacman: './cli/pacman/env.js',
  xonix: './cli/xonix/env.js',
  studio: './cli/env/studio/env.js',
};

program
  .command('env')
  .description('run games for the Python package, which starts this command by itself')
  .addArgument(new Argument('<game>').choices(Object.keys(ENVIRONMENTS)))
  .action(async (game: keyof typeof ENVIRONMENTS) =>
    (await import('./cli/env.js')).serveEnvironment(new URL(ENVIRONMENTS[game], import.meta.url)),
  );

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof OperatorError)) throw error;
  console.error(`gridcade: ${error.message}`);
  process.exitCode = 1;
}

// A game's file may have left a timer or a connection open, which would keep the process from ending.
if (['serve', 'dev', 'check', 'env', 'mcp', 'schemas', 'verify'].includes(program.args[0] ?? ''))
  setTimeout(() => process.exit(), 1000).unref();
