import type { Position } from '../model/position.js';

export const STATES = [
  'player',
  'wall',
  'empty',
  'box',
  'storage',
  'box_stored',
  'player_on_storage',
] as const;
/** What a square holds. A storage square is what players call a goal. */
export type State = (typeof STATES)[number];

/** How XSB writes each state. */
export const SYMBOLS: Readonly<Record<State, string>> = {
  player: '@',
  wall: '#',
  empty: ' ',
  box: '$',
  storage: '.',
  box_stored: '*',
  player_on_storage: '+',
};

export function hasStorage(state: State): boolean {
  return state === 'storage' || state === 'box_stored' || state === 'player_on_storage';
}

export class Square {
  constructor(
    readonly position: Position,
    readonly state: State,
  ) {}

  equals(other: Square): boolean {
    return this.state === other.state && this.position.equals(other.position);
  }
}
