import type { Rules } from './rules.js';

/** Every set of rules that this release can play, old versions included. */
export class Rulebook {
  readonly kinds: readonly string[];

  constructor(readonly all: readonly Rules[]) {
    this.kinds = [...new Set(all.map((rules) => rules.kind))];
  }

  find(kind: string, version: number): Rules | undefined {
    return this.all.find((rules) => rules.kind === kind && rules.version === version);
  }
}
