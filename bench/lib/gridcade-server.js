// Gridcade as shipped: a SQLite file with full sync, and access checks on.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from '../../dist/src/server.js';
import { readSettings } from '../../dist/src/settings.js';
import { answerCounters } from './process.js';

const folder = mkdtempSync(join(tmpdir(), 'gridcade-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const environment = {
  PORT: '0',
  LOG_LEVEL: 'warn',
  RATE_LIMIT_PER_ADDRESS: '1000000',
  DATABASE_URL: `sqlite:${folder}/bench.sqlite`,
  ...JSON.parse(process.argv[2]),
};
const server = await startServer(readSettings(environment));
answerCounters(server.url);
