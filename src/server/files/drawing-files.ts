import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { BuildOptions } from 'esbuild';
import type { Rules } from '../../domain/game/engine/rules.js';
import { OperatorError } from '../../infra/operator-error.js';
import { Drawings } from '../../modules/kinds/drawings.js';
import { type Bundle, bundle, OUR_MODULES } from './bundle.js';
import { originOf } from './game-files.js';
import { readSource } from './source-files.js';

/** A file for each kind that has a drawing. */
export type DrawingFiles = Readonly<Record<string, string | URL>>;

/** The arcade's security policy allows these as `data:` URLs. */
const EMBEDDED = ['.png', '.jpg', '.jpeg', '.gif', '.webp', '.avif', '.svg', '.woff2'];

const FOR_BROWSERS: BuildOptions = {
  platform: 'browser',
  target: 'es2023',
  alias: OUR_MODULES,
  // Only Node ever loads ws.
  external: ['ws'],
  // A style sheet is text, since it belongs in the drawing's shadow root and not in the page.
  loader: { '.css': 'text', ...Object.fromEntries(EMBEDDED.map((type) => [type, 'dataurl' as const])) },
};

/** Reads the drawings that are named, and any that lies beside the file that a definition came from. */
export async function loadDrawings(served: readonly Rules[], named: DrawingFiles): Promise<Drawings> {
  const files = new Map<string, string>();
  for (const { kind, definition } of served) {
    const origin = originOf(definition);
    const file = origin && drawingBeside(origin.absolutePath, kind);
    if (file) files.set(kind, file);
  }
  for (const [kind, file] of Object.entries(named)) {
    if (!served.some((rules) => rules.kind === kind))
      throw new OperatorError(`drawings.${kind}: No game of this kind is served.`);
    files.set(kind, file instanceof URL ? fileURLToPath(file) : file);
  }
  const sources = new Map<string, string>();
  for (const [kind, file] of files) {
    const { code, inputs } = await bundleDrawing(kind, file, { minify: true });
    // A file that a browser can run as it is stays readable there.
    sources.set(kind, inputs.length === 1 && /\.m?js$/.test(file) ? await readSource(file) : code);
  }
  return new Drawings(sources);
}

/** Returns the path of `KIND.drawing.js` or `KIND.drawing.ts` in the folder of a game's file, if there is one. */
export function drawingBeside(gameFile: string, kind: string): string | undefined {
  return ['js', 'ts'].map((type) => join(dirname(gameFile), `${kind}.drawing.${type}`)).find(existsSync);
}

export function bundleDrawing(kind: string, file: string, options: BuildOptions): Promise<Bundle> {
  return bundle(file, { ...FOR_BROWSERS, ...options }).catch((error: unknown) => {
    throw new OperatorError(`The drawing of ${kind} cannot be read. ${(error as Error).message}`);
  });
}
