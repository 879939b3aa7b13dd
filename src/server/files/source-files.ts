import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { OperatorError } from '../../infra/operator-error.js';

/** Reads a studio's code. Node would read any other encoding as UTF-8, and turn its accents into U+FFFD. */
export async function readSource(file: string | URL): Promise<string> {
  const bytes = await readFile(file);
  // UTF-16 with no mark is valid UTF-8, but half of it is zeros.
  if (isUtf8(bytes) && !bytes.subarray(0, 2).includes(0)) return bytes.toString();
  throw new OperatorError(`${String(file)}: It must be saved as UTF-8.`);
}

/** Whether it is code or JSON outside installed packages. */
export function isOwnSource(path: string): boolean {
  return /^(?!.*node_modules).*\.(?:[cm]?[jt]s|json)$/.test(path);
}
