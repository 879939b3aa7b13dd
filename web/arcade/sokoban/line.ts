import type { Room } from './room.js';
import { follow, type Standing, stepBack } from './rules.js';
import type { Square } from './squares.js';

/** A standing and how it came about. Each entry is the LURD of one move, so a whole walk is undone at once. */
export interface Line {
  readonly standing: Standing;
  readonly done: readonly string[];
  /** Next first. The server may hold more, from an earlier visit. */
  readonly undone: readonly string[];
  readonly canRedo: boolean;
}

export type Command =
  | { readonly type: 'steps'; readonly lurd: string }
  | { readonly type: 'push'; readonly from: Square; readonly to: Square }
  | { readonly type: 'undo' | 'redo' | 'restart' | 'refresh' };

/** The line after a command, or undefined if only the server knows. */
export function predict(room: Room, line: Line, command: Command): Line | undefined {
  switch (command.type) {
    case 'steps':
      return advance(room, line, command.lurd);
    case 'undo':
      return retreat(line, 1);
    case 'restart':
      return retreat(line, line.done.length);
    case 'redo': {
      const [next, ...undone] = line.undone;
      if (next !== undefined) return { ...advance(room, line, next), undone, canRedo: true };
      return line.canRedo ? undefined : line;
    }
    case 'push':
    case 'refresh':
      return undefined;
  }
}

function advance(room: Room, line: Line, lurd: string): Line {
  let { standing } = line;
  let move = '';
  for (const next of follow(room, standing, lurd)) {
    const letter = lurd.charAt(move.length);
    move += next.pushes > standing.pushes ? letter.toUpperCase() : letter.toLowerCase();
    standing = next;
  }
  return move ? { standing, done: [...line.done, move], undone: [], canRedo: false } : line;
}

function retreat(line: Line, moveCount: number): Line {
  const moves = line.done.slice(-moveCount);
  if (moves.length === 0) return line;
  return {
    standing: moves.join('').split('').reduceRight(stepBack, line.standing),
    done: line.done.slice(0, -moveCount),
    undone: [...moves, ...line.undone],
    canRedo: true,
  };
}

/** The standings to show on the way from one line to another: step by step if it leads onward. */
export function routeBetween(room: Room, from: Line, to: Line): Standing[] {
  const onward = to.done.slice(from.done.length).join('');
  const isOnward = from.standing.moves + onward.length === to.standing.moves;
  return [...(isOnward ? follow(room, from.standing, onward.slice(0, -1)) : []), to.standing];
}
