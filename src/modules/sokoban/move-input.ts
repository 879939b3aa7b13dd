import { z } from 'zod';
import type { SokobanMove } from '../../domain/sokoban/move.js';
import { Direction, exactlyOne } from '../api/fields.js';
import { WRITE_FIELDS } from '../games/game-types.js';

export const SokobanMoveInput = z
  .strictObject({
    direction: Direction.optional().describe('One step.'),
    lurd: z
      .string()
      .optional()
      .describe('Steps as the letters l, u, r and d, in either case. `3r` is `rrr`.'),
    ...WRITE_FIELDS,
  })
  .refine(({ direction, lurd }) => exactlyOne([direction, lurd]), 'Give exactly one of direction and lurd')
  .meta({
    id: 'SokobanMoveInput',
    description: 'A move: exactly one of `direction` and `lurd`.',
    examples: [{ direction: 'up' }, { lurd: 'ullluuuL' }],
  });

export function moveOf({ direction, lurd = '' }: z.output<typeof SokobanMoveInput>): SokobanMove {
  return direction ? { direction } : { lurd };
}
