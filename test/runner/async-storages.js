// Each copy of circus has an AsyncLocalStorage. Until that is disabled, every promise of the process pays for it,
// and a worker's last files would run several times slower than its first.
import { AsyncLocalStorage } from 'node:async_hooks';

const used = new Set();
const { run } = AsyncLocalStorage.prototype;

AsyncLocalStorage.prototype.run = function (...args) {
  used.add(this);
  return run.apply(this, args);
};

export function disableAsyncStorages() {
  for (const storage of used) storage.disable();
  used.clear();
}
