import { existsSync, type FSWatcher, watch } from 'node:fs';
import { dirname } from 'node:path';

/** An editor saves a file in several steps. */
const SETTLE_MS = 30;

/** Watches the folders of a studio's files, since an editor may replace a file, and an import may not exist yet. */
export class SourceWatcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private settling: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: () => void) {}

  /** A folder that is watched already is watched anew, in case it has been replaced. */
  add(files: readonly string[]): void {
    const folders = new Set(files.filter((file) => !file.includes('node_modules')).map(dirname));
    for (const folder of [...folders].filter(existsSync)) {
      const earlier = this.watchers.get(folder);
      this.watchers.set(
        folder,
        watch(folder, () => this.notice()).on('error', () => this.notice()),
      );
      earlier?.close();
    }
  }

  close(): void {
    clearTimeout(this.settling);
    for (const watcher of this.watchers.values()) watcher.close();
  }

  private notice(): void {
    this.settling ??= setTimeout(() => {
      this.settling = undefined;
      this.onChange();
    }, SETTLE_MS);
  }
}
