import type { SokobanBest, SokobanSetup } from 'gridcade/client';

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function effort({ moves, pushes }: SokobanBest): string {
  return `${counted(moves, 'move')}, ${counted(pushes, 'push', 'pushes')}`;
}

export function levelName({ number, title }: Pick<SokobanSetup, 'number' | 'title'>): string {
  if (number === null) return title ?? 'Your own level';
  return title === null || title === String(number) ? `Level ${number}` : `${number}. ${title}`;
}
