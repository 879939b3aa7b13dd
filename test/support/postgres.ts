import { randomUUID } from 'node:crypto';
import pg from 'pg';

/** Set by `npm run test:postgres`, which runs the contract and end-to-end suites on that server. */
export const POSTGRES_URL = process.env.TEST_POSTGRES_URL;

export async function sql(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** Answers the URL of a new, empty database on the same server. */
export async function newDatabase(serverUrl: string) {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await sql(serverUrl, `CREATE DATABASE ${name}`);
  return serverUrl.replace(/\w+$/, name);
}
