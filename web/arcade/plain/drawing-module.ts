import type { Draw, WatchOptions } from 'gridcade/client';
import { HOME } from '../../shared/home.js';
import '../../shared/without-eval.js';
import type { KindInfo } from '../cabinet.js';

/** What a studio's drawing exports. docs/drawings.md is its contract. */
export interface DrawingModule extends Pick<WatchOptions, 'rules'> {
  readonly default?: Draw;
  readonly buttons?: boolean;
}

/** The browser fetches and runs a module once, however often this is called. */
export async function importDrawing({ drawing }: KindInfo): Promise<DrawingModule> {
  return drawing === null ? {} : ((await import(/* @vite-ignore */ HOME + drawing)) as DrawingModule);
}
