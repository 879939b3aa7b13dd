// Runs the storage contract and the end-to-end suite on a throwaway PostgreSQL. Arguments go on to jest.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startServices } from './services.js';

const ABOUT_SQLITE_FILES = 'database-file|full-disk|old-databases';
const SUITES = ['test/unit/storage', 'test/e2e', `--testPathIgnorePatterns=${ABOUT_SQLITE_FILES}`];

const given = process.argv.slice(2);
const { databaseUrl, stop } = await startServices();
const jest = spawn('npm', ['run', '--silent', 'jest', '--', ...(given.length > 0 ? given : SUITES)], {
  stdio: 'inherit',
  env: { ...process.env, TEST_POSTGRES_URL: databaseUrl },
});
const [code] = await once(jest, 'exit');
await stop();
process.exitCode = code ?? 1;
