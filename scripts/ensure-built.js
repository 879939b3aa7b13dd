// Lets `npm start` and `npm test` work on a bare clone: installs and builds, but only what is out of date.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const BUILD_INPUTS = ['src', 'web', 'scripts', 'ormconfig.ts', 'tsconfig.json', 'package-lock.json'];
const BUILT = 'dist/.built';

function changedAt(path) {
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path).map((name) => changedAt(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...inside);
}

function run(command) {
  execSync(command, { stdio: 'inherit' });
}

// `npm ci` comes back here through `prepare`, which must build and not install again.
const mayInstall = !process.argv.includes('--no-install');

if (mayInstall && changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.log('Installing dependencies. Where SQLite has to be compiled, this takes a few minutes.');
  run('npm ci --include=dev --loglevel=error');
}
if (BUILD_INPUTS.some((path) => changedAt(path) > changedAt(BUILT))) {
  run('npm run --silent build');
  writeFileSync(BUILT, '');
}
