import { lstatSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { create as createTar } from 'tar';
import { OperatorError } from '../infra/operator-error.js';
import { PACKAGE_FILES, PACKAGE_ROOT, VERSION } from '../infra/package-info.js';

/** The kind of game in each folder of templates/. */
const KINDS = { turn: 'boxes', cards: 'auction', realtime: 'sumo', daily: 'flood' };
const TARBALL = `vendor/gridcade-${VERSION}.tgz`;

export interface NewOptions {
  readonly template: keyof typeof KINDS;
}

/** Contents by their path in the project. */
type Files = Map<string, string | Buffer>;

export async function newProject(folder: string, { template }: NewOptions): Promise<void> {
  const values = { name: packageNameOf(folder), kind: KINDS[template], tarball: TARBALL };
  const files: Files = new Map([
    ...(await readTemplate('shared', values)),
    ...(await readTemplate(template, values)),
    [TARBALL, await packSelf()],
  ]);
  try {
    await writeAllNew(folder, files);
  } catch (error) {
    throw new OperatorError(`Cannot write a project in ${folder}: ${(error as Error).message}`);
  }

  const cd = resolve(folder) === process.cwd() ? [] : [`cd ${quoted(folder)}`];
  console.log(`Wrote a project in ${resolve(folder)}. Its rules are in src/${values.kind}.ts. Next:\n`);
  for (const command of [...cd, 'npm install', 'npm run dev']) console.log(`  ${command}`);
}

/** Fills in each `{{name}}`. A file named `_x` becomes `.x`, since npm leaves .gitignore out of a package. */
async function readTemplate(template: string, values: Record<string, string>): Promise<Files> {
  const root = join(PACKAGE_ROOT, 'templates', template);
  const files: Files = new Map();
  for (const entry of await readdir(root, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const text = await readFile(path, 'utf8');
    files.set(
      relative(root, path).replace(/^_/, '.'),
      text.replace(/{{(\w+)}}/g, (whole, key: string) => values[key] ?? whole),
    );
  }
  return files;
}

/**
 * The project carries this very package, so it installs wherever the package came from, and inside an image.
 * Not `npm pack`, since npm 10 runs `prepare` even with --ignore-scripts, and an installed package cannot build.
 */
function packSelf(): Promise<Buffer> {
  const paths = [
    'package.json',
    'README.md',
    'LICENSE',
    ...PACKAGE_FILES.filter((path) => !path.startsWith('!')),
  ];
  const filter = (path: string): boolean => basename(path) !== '__pycache__';
  const options = { cwd: PACKAGE_ROOT, prefix: 'package', gzip: true, portable: true, sync: true } as const;
  return createTar({ ...options, filter }, paths).concat();
}

async function writeAllNew(folder: string, files: Files): Promise<void> {
  const taken = [...files.keys()].filter((path) => lstatSync(join(folder, path), { throwIfNoEntry: false }));
  if (taken.length > 0) throw new Error(`it already has ${taken.join(', ')}. Nothing was written.`);

  for (const path of files.keys()) await mkdir(dirname(join(folder, path)), { recursive: true });
  for (const [path, content] of files) await writeFile(join(folder, path), content, { flag: 'wx' });
}

function packageNameOf(folder: string): string {
  const words = basename(resolve(folder))
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('-') ?? 'game';
}

/** For a person to paste into a shell. */
function quoted(path: string): string {
  if (/^[\w./-]+$/.test(path)) return path;
  return process.platform === 'win32' ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}
