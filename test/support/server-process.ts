import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { type Environment, TestHost } from './test-host.js';

/** The built program in a process of its own, on the real clock, for the enclosing file or `describe`. */
export function useServerProcess(environment?: Environment) {
  return new ServerProcess(environment).aroundTests();
}

/** Runs `gridcade serve` with these variables and no others: the checkout's, or the one that a project has installed. */
export function spawnServer(
  environment: Environment,
  onLine = (line: string): unknown => line,
  args: string[] = [],
  project?: string,
) {
  const program = project ? 'node_modules/.bin/gridcade' : 'dist/src/main.js';
  return spawnUntilRunning([program, 'serve', ...args], environment, project, onLine);
}

/** Runs the checkout's `gridcade dev` in a folder, on a free port. */
export function spawnDev(folder: string, files: string[], environment: Environment = {}) {
  const output: string[] = [];
  const args = [resolve('dist/src/main.js'), 'dev', ...files];
  const dev = spawnUntilRunning(args, { PORT: '0', ...environment }, folder, (line) => output.push(line));
  return { ...dev, output };
}

function spawnUntilRunning(
  args: string[],
  env: Environment,
  cwd: string | undefined,
  onLine: (line: string) => unknown,
) {
  const child = spawn(process.execPath, args, { env, cwd });
  const exited = Promise.all([once(child, 'close'), text(child.stderr)]).then(([[code, signal], stderr]) => ({
    code,
    signal,
    stderr,
  }));
  const url = new Promise<string | undefined>((resolve) => {
    const lines = createInterface(child.stdout).on('close', () => resolve(undefined));
    lines.on('line', (line) => {
      onLine(line);
      const [, url] = /^Gridcade is running at (\S+)$/.exec(line) ?? [];
      if (url) resolve(url);
    });
  });
  const stop = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return exited;
  };
  return { url, exited, stop };
}

class ServerProcess extends TestHost {
  /** The lines on standard output since the last start. */
  output: string[] = [];
  private process!: ReturnType<typeof spawnServer>;

  async start() {
    this.output = [];
    this.process = spawnServer(this.environment, (line) => {
      this.output.push(line);
      if (/^{"level":[56]0,/.test(line)) this.faults.push(line);
    });
    const url = await this.process.url;
    if (!url) throw new Error(`The server did not start: ${(await this.process.exited).stderr}`);
    await this.startedAt(url);
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    return this.process.stop(signal);
  }
}
