import { createRequire } from 'node:module';
import { dirname } from 'node:path';

// The package's own name resolves from both src and dist.
const require = createRequire(import.meta.url);
const MANIFEST = 'gridcade/package.json';

const manifest = require(MANIFEST) as { version: string; files: string[] };

export const VERSION = manifest.version;
export const PACKAGE_FILES = manifest.files;
export const PACKAGE_ROOT = dirname(require.resolve(MANIFEST));
