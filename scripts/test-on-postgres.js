// Runs the tests that depend on storage on a throwaway PostgreSQL. Arguments go to jest in place of this list.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startServices } from './services.js';

/** The storage contract, and the tests of queries, transactions, recovery and text that a database could refuse. */
const TESTS = [
  'test/unit/storage/(contract|ranks)',
  'test/e2e/(accounts|daily)/',
  'test/e2e/(admin|any-input|collections|idempotency|leaderboard-pages|leaderboard-periods|live-list).test',
  'test/e2e/(players|ranked|saved-games|sokoban|studio-accounts|transfers|webhooks).test',
  'test/e2e/seats/(clocks|lists|lobby|matches|races|seats|timers).test',
  'test/e2e/studio/(edited-rules|play).test',
  'test/process/(crash|killed-link|level-commands).test',
];

const given = process.argv.slice(2);
const { databaseUrl, stop } = await startServices();
const jest = spawn('npx', ['--no', '--', 'jest', ...(given.length > 0 ? given : TESTS)], {
  stdio: 'inherit',
  env: { ...process.env, TEST_POSTGRES_URL: databaseUrl },
});
const [code] = await once(jest, 'exit');
await stop();
process.exitCode = code ?? 1;
