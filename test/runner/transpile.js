// Every worker of every suite loads the same files, so what the compiler makes of each is kept.
import { hash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const require = createRequire(import.meta.url);
const CACHE = join(import.meta.dirname, '../../node_modules/.cache/gridcade-tests');
const { compilerOptions } = require('../../tsconfig.json');
const OPTIONS = { ...compilerOptions, module: 'esnext', sourceMap: false, inlineSourceMap: true };
const COMPILER = JSON.stringify([require('typescript/package.json').version, OPTIONS]);

mkdirSync(CACHE, { recursive: true });

export function transpile(fileName) {
  const source = readFileSync(fileName, 'utf8');
  const kept = join(CACHE, hash('sha256', COMPILER + fileName + source));
  if (!existsSync(kept)) {
    // An import would first scan all 9 MB of it for named exports.
    const { transpileModule } = require('typescript');
    // Renamed once it is whole, since another worker may be about to read it.
    const draft = `${kept}.${randomUUID()}`;
    writeFileSync(draft, transpileModule(source, { fileName, compilerOptions: OPTIONS }).outputText);
    renameSync(draft, kept);
  }
  return readFileSync(kept, 'utf8');
}
