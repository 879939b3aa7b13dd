/** A storage of the browser. If that is blocked or full, values last as long as the page. */
class Store {
  private readonly unstored = new Map<string, string>();

  /** `storage` is a function, since even naming a blocked storage throws. */
  constructor(private readonly storage: () => Storage) {}

  /** Whether the key's value will be lost with the page. */
  isUnstored(key: string): boolean {
    return this.unstored.has(key);
  }

  /** Returns the keys that the browser has stored. */
  keys(): string[] {
    return this.read((storage) => Object.keys(storage)) ?? [];
  }

  getItem(key: string): string | null {
    return this.unstored.get(key) ?? this.read((storage) => storage.getItem(key));
  }

  setItem(key: string, value: string): void {
    try {
      this.storage().setItem(key, value);
      this.unstored.delete(key);
    } catch {
      this.unstored.set(key, value);
    }
  }

  private read<T>(from: (storage: Storage) => T): T | null {
    try {
      return from(this.storage());
    } catch {
      return null;
    }
  }
}

export const local = new Store(() => localStorage);
export const perTab = new Store(() => sessionStorage);
