import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { BuildFailure, BuildOptions, Message } from 'esbuild';
import { OperatorError } from '../../infra/operator-error.js';
import { isOwnSource, readSource } from './source-files.js';

/** A studio's code gets the Gridcade that runs it, so it needs no installation beside it. */
export const OUR_MODULES: Readonly<Record<string, string>> = Object.fromEntries(
  ['game', 'engine', 'client'].flatMap((entry) => {
    const path = fileURLToPath(new URL(`../../sdk/${entry}/index.js`, import.meta.url));
    return ['gridcade', 'gridcade-client'].map((name) => [`${name}/${entry}`, path]);
  }),
);

export interface Bundle {
  /** One ES module. */
  readonly code: string;
  /** The absolute path of every file that went into it. */
  readonly inputs: readonly string[];
}

/** Joins a file with all that it imports. A mistake throws an OperatorError that names its file and line. */
export async function bundle(file: string, options: BuildOptions): Promise<Bundle> {
  await readSource(file);
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [resolve(file)],
    absWorkingDir: process.cwd(),
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
    logLevel: 'silent',
  }).catch((error: unknown) => {
    const { errors } = error as Partial<BuildFailure>;
    throw errors ? new OperatorError(errors.map(describeMessage).join('\n')) : error;
  });
  const inputs = Object.keys(metafile.inputs).map((input) => resolve(input));
  for (const input of inputs.filter(isOwnSource)) await readSource(input);
  return { code: outputFiles[0]?.text ?? '', inputs };
}

function describeMessage({ location, text }: Message): string {
  if (!location) return text;
  return `${location.file}:${location.line}:${location.column + 1}: ${text}\n    ${location.lineText.trim()}`;
}
