import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from '@jest/globals';
import { type Browser, chromium, type Page } from 'playwright-core';
import { type RunningServer, startServer } from '../../src/server.js';
import { readSettings } from '../../src/settings.js';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome'];
/** Left alone, Chromium calls its maker's hosts. */
const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
];
const WAIT_MS = 15_000;

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  const found = process.env.CHROMIUM || candidates.find((path) => existsSync(path));
  if (!found) throw new Error('Browser tests need Chromium: put it on PATH, or set CHROMIUM to its path.');
  return found;
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', ...OFFLINE_FLAGS] });
}

export interface Site {
  readonly url: string;
  /** In a profile that is new for each test. */
  readonly page: Page;
  /** Starts the server again at the same address, with an empty database. */
  wipeServer(): Promise<void>;
}

/** A real server and browser for a test file. A test fails if its page logs an error or leaves the origin. */
export function useSite(): Site {
  let server: RunningServer;
  let browser: Browser;
  let page: Page;
  let faults: string[];

  const serve = (port: string): Promise<RunningServer> =>
    startServer(readSettings({ PORT: port, DATABASE_URL: 'memory:' }));

  beforeAll(async () => {
    server = await serve('0');
    browser = await launchBrowser();
  });
  beforeEach(async () => {
    page = await browser.newPage({ baseURL: server.url, viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(WAIT_MS);
    faults = await watchForFaults(page, new URL(server.url).host);
  });
  afterEach(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  return {
    get url() {
      return server.url;
    },
    get page() {
      return page;
    },
    async wipeServer() {
      await server.close();
      server = await serve(new URL(server.url).port);
    },
  };
}

async function watchForFaults(page: Page, ownHost: string): Promise<string[]> {
  const faults: string[] = [];
  const isForeign = ({ host }: URL): boolean => host !== '' && host !== ownHost;
  page.on('pageerror', (error) => faults.push(`Uncaught: ${error.message}`));
  page.on('console', (message) => {
    if (message.type() === 'error') faults.push(`Logged: ${message.text()} (${message.location().url})`);
  });
  page.on('websocket', (socket) => {
    if (isForeign(new URL(socket.url()))) faults.push(`Left the origin: ${socket.url()}`);
  });
  await page.route(isForeign, (route) => {
    faults.push(`Left the origin: ${route.request().url()}`);
    return route.abort();
  });
  return faults;
}

/** A REST call from outside the browser, which must succeed. */
export async function rest(site: Site, route: string, token?: string, body?: object): Promise<any> {
  const [method, path] = route.split(' ');
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const response = await fetch(site.url + path, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${route}: ${text}`);
  return text && JSON.parse(text);
}

export function keptToken({ page }: Site): Promise<string> {
  return page.evaluate(`localStorage.getItem('gridcade:token')`);
}
