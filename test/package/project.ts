import { execFile } from 'node:child_process';
import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll } from '@jest/globals';

export const SQLITE_BINARY = 'node_modules/sqlite3/build/Release/node_sqlite3.node';
/** What a program that has done well answers, if it has nothing to say. */
export const SILENCE = { code: 0, stdout: '', stderr: '' };

export const INSTALL_MS = 600_000;
const TSC = resolve('node_modules/typescript/bin/tsc');

export const exec = promisify(execFile);

/** A user's folder outside the checkout, with the files of ./project and two of the example games. */
export class Project {
  folder = '';

  run(command: string, args: string[], variables: Record<string, string> = {}) {
    return exec(command, args, { cwd: this.folder, env: { ...process.env, ...variables } }).then(
      ({ stdout, stderr }) => ({ code: 0, stdout, stderr }),
      ({ code, stdout, stderr }) => ({ code, stdout, stderr }),
    );
  }

  evaluate(program: string) {
    return this.run(process.execPath, ['--input-type=module', '--eval', program]);
  }

  /** Strictly, libraries included, and without Node's types. */
  compile(files: string[], module = 'nodenext', resolution = 'nodenext') {
    const options = `--strict --target es2022 --module ${module} --moduleResolution ${resolution}`;
    return this.run(process.execPath, [TSC, ...options.split(' '), ...files]);
  }

  /** Writes them in JavaScript. Checking their types would take several times as long. */
  transpile(files: string[]) {
    return this.compile(['--noCheck', ...files]);
  }

  /** Returns the tarball. Without scripts, since dist/ is built already. */
  async pack(path: string) {
    const options = ['--ignore-scripts', '--silent', '--pack-destination', this.folder];
    return `./${(await exec('npm', ['pack', ...options, path])).stdout.trim()}`;
  }

  async install(args: string[], variables?: Record<string, string>) {
    const quick = ['--prefer-offline', '--no-audit', '--no-fund'];
    const { code, stderr } = await this.run('npm', ['install', ...quick, ...args], variables);
    if (code !== 0) throw new Error(stderr);
  }
}

/** For the enclosing file. */
export function useProject(install: (project: Project) => Promise<unknown>) {
  const project = new Project();
  beforeAll(async () => {
    const folder = (project.folder = await mkdtemp(join(tmpdir(), 'gridcade-package-')));
    await writeFile(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
    await install(project);
    await cp('test/package/project', folder, { recursive: true });
    for (const game of ['snake.ts', 'connect-four.ts'])
      await cp(join('examples/games', game), join(folder, game));
  }, INSTALL_MS);
  afterAll(() => rm(project.folder, { recursive: true, force: true }));
  return project;
}
