import { resolve } from 'node:path';
import { OperatorError } from '../../infra/operator-error.js';
import { SystemTimers } from '../../infra/system-timers.js';
import { VmWatchdog } from '../../infra/vm-watchdog.js';
import type { Settings } from '../../modules/settings/settings.js';
import type { Reporter } from '../../runtime/reporter.js';
import type { RunningServer } from '../../server/running-server.js';
import { ApiServer } from './api-server.js';
import { checkInBackground } from './background-check.js';
import { type Build, loadBuild } from './build.js';
import { describeFault } from './describe-fault.js';
import { openGateway } from './gateway.js';
import { SourceWatcher } from './source-watcher.js';
import { Workbench } from './workbench.js';

/** Serves a studio's games and the workbench, and keeps both up to date with the files. `print` writes to the terminal. */
export async function startDevServer(
  files: readonly string[],
  settings: Settings,
  print: (text: string) => void,
): Promise<RunningServer> {
  // The workbench reports a hang itself.
  const watchdog = new VmWatchdog({ fault: () => undefined });
  const watcher = new SourceWatcher(() => reloadSoon());
  let buildFault: string | null = null;
  let checking = new AbortController();
  let started = (): void => undefined;
  /** Reloads run one at a time, and not before start-up is over. */
  let reloading = new Promise<void>((resolve) => (started = resolve));
  let isQueued = false;

  function load(): Promise<Build> {
    const read = new Set(files.map((file) => resolve(file)));
    return loadBuild(files, watchdog, read).finally(() => watcher.add([...read]));
  }

  function reloadSoon(): void {
    if (isQueued) return;
    isQueued = true;
    reloading = reloading.then(reload).catch((error: unknown) => reportBuild(describeFault(error)));
  }

  async function reload(): Promise<void> {
    isQueued = false;
    const startMs = performance.now();
    const next = await load();
    const hasChanged = next.id !== build.id;
    if (hasChanged) workbench.load(next);
    reportBuild(null);
    if (!hasChanged) return;
    build = next;
    checking.abort();
    await api.reload(next);
    print(`Reloaded in ${Math.round(performance.now() - startMs)} ms.`);
    check();
  }

  function reportBuild(fault: string | null): void {
    if (fault === buildFault) return;
    if (fault !== null) print(`${fault}\nThe last good rules keep running.`);
    workbench.report({ buildFault: (buildFault = fault) });
  }

  function check(): void {
    checking = new AbortController();
    workbench.report({ check: { status: 'running', text: '' } });
    checkInBackground(files, checking.signal, (report) => {
      if (report.status === 'failed') print(report.text);
      workbench.report({ check: report });
    });
  }

  const reporter: Reporter = {
    fault(message, error) {
      const playFault = `${message}. ${describeFault(error)}`;
      print(playFault);
      workbench.report({ playFault });
    },
  };

  let build = await load();
  const workbench = new Workbench(build, new SystemTimers(), () => buildFault !== null && reloadSoon());
  try {
    workbench.load(build);
  } catch (error) {
    throw new OperatorError(describeFault(error));
  }
  const api = await ApiServer.open(settings, reporter, build);
  const gateway = await openGateway(
    settings,
    () => api.http(),
    (page) => workbench.accept(page),
  );
  check();
  started();

  return {
    url: gateway.url,
    async close() {
      watcher.close();
      await reloading;
      checking.abort();
      await api.close();
      await gateway.close();
    },
  };
}
