import { hash } from 'node:crypto';

interface Drawing {
  readonly source: string;
  /** A drawing that imports its rules is about 450 kB, which a browser should not fetch for every game. */
  readonly etag: string;
}

/** The JavaScript modules that draw studios' games in the arcade. */
export class Drawings {
  private readonly byKind = new Map<string, Drawing>();

  /** `sources` has each module's text, by kind. */
  constructor(sources: ReadonlyMap<string, string>) {
    for (const [kind, source] of sources)
      this.byKind.set(kind, { source, etag: `"${hash('sha256', source, 'base64url')}"` });
  }

  /** Returns the path at which a kind's drawing is served, or null if it has none. */
  pathOf(kind: string): string | null {
    return this.byKind.has(kind) ? `/drawings/${kind}.js` : null;
  }

  get(kind: string): Drawing | undefined {
    return this.byKind.get(kind);
  }
}
