import type { SokobanBest, SokobanSetup } from 'gridcade/client';
import { counted } from '../shell/counted.js';

export function effort({ moves, pushes }: SokobanBest): string {
  return `${counted(moves, 'move')}, ${counted(pushes, 'push', 'pushes')}`;
}

/** Many titles are, or begin with, the level's number, which is not said twice. */
export function levelName({ number, title }: Pick<SokobanSetup, 'number' | 'title'>): string {
  if (number === null) return title ?? 'Your own level';
  const name = title?.replace(new RegExp(`^(level\\s*)?#?0*${number}([.:)]?$|[.:)]\\s+)`, 'i'), '');
  if (!name) return `Level ${number}`;
  // A file may number its levels in its own way.
  return /^\d+$/.test(name) ? `Level ${number} (“${name}”)` : `${number}. ${name}`;
}
