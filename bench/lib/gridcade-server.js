// Gridcade as shipped: a SQLite file with full sync, and access checks on.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Metrics } from '../../dist/src/infra/metrics.js';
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
const metrics = new Metrics();
const server = await startServer(readSettings(environment), { metrics });
process.on('SIGTERM', () => server.close().then(() => process.exit(0)));

async function reading(name) {
  const values = (await metrics.registry.getMetricsAsJSON()).flatMap((it) =>
    it.values.map((value) => ({ metricName: it.name, ...value })),
  );
  return values.find(({ metricName }) => metricName === `gridcade_${name}`)?.value ?? 0;
}

answerCounters(server.url, async () => ({
  commits: await reading('commit_seconds_count'),
  natsMessages: await reading('nats_messages_sent'),
}));
