import type { Kind } from 'gridcade/client';
import type { Cabinet } from '../cabinet.js';
import { pacman } from '../pacman/cabinet.js';
import { sokoban } from '../sokoban/cabinet.js';
import { xonix } from '../xonix/cabinet.js';

export const CABINETS: readonly Cabinet<Kind>[] = [pacman, xonix, sokoban];

export function cabinetOf(kind: string): Cabinet<Kind> {
  const cabinet = CABINETS.find((it) => it.kind === kind);
  if (!cabinet) throw new Error('The arcade has no such game.');
  return cabinet;
}
