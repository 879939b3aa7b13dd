import { GridcadeError } from './errors.js';
import type { Kind, KindPage } from './generated/types.gen.js';
import type { Socket } from './socket.js';

/** The server's descriptions of its kinds, which are loaded when they are first needed. */
export class ServedKinds {
  private page: Promise<unknown> | undefined;

  constructor(private readonly socket: Socket) {}

  async get(kind: string): Promise<Kind> {
    try {
      const { items } = (await (this.page ??= this.socket.request({ call: 'kinds' }))) as KindPage;
      const served = items.find((it) => it.kind === kind);
      if (served) return served;
      throw new GridcadeError('KIND_NOT_SERVED', `This server does not serve ${kind}.`, { status: 409 });
    } catch (error) {
      this.invalidate();
      throw error;
    }
  }

  /** Call this after a lost connection, since the server may have restarted with other rules. */
  invalidate(): void {
    this.page = undefined;
  }
}

/** Returns the names of the operations that watch a kind and move in it. */
export function operationsOf(kind: string): { readonly ticks: string; readonly move: string } {
  return { ticks: `${camelCase(kind)}Ticks`, move: camelCase(`move-${kind}`) };
}

function camelCase(words: string): string {
  return words.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}
