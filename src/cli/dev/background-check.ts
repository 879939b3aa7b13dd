import { execFile } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../infra/package-info.js';
import type { CheckReport } from './protocol.js';

const PROGRAM = join(PACKAGE_ROOT, 'dist/src/main.js');

/** Runs `gridcade check` in a process of its own, which may hang or be cut short without harm. */
export function checkInBackground(
  files: readonly string[],
  signal: AbortSignal,
  onReport: (report: CheckReport) => void,
): void {
  const options = { signal, killSignal: 'SIGKILL', env: { ...process.env, BUILT_IN_GAMES: 'off' } } as const;
  const { pid } = execFile(
    process.execPath,
    [PROGRAM, 'check', '--', ...files],
    options,
    (error, stdout, stderr) => {
      if (!signal.aborted) onReport({ status: error ? 'failed' : 'passed', text: (stderr + stdout).trim() });
    },
  );
  // It must not slow the game that is being played.
  if (pid !== undefined) setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
}
