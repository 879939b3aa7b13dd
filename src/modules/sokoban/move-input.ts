import { z } from 'zod';
import type { SokobanMove } from '../../domain/sokoban/move.js';
import { Direction, exactlyOne, POSITION_FIELDS } from '../api/fields.js';
import { WRITE_FIELDS } from '../games/game-types.js';
import { AT } from '../games/past-operations.js';

const PositionInput = z
  .strictObject(POSITION_FIELDS)
  .meta({ id: 'PositionInput', description: 'A cell of the board.' });

const SokobanPushInput = z
  .strictObject({
    from: PositionInput.describe('Where the box is.'),
    to: PositionInput.describe('Where to bring it.'),
  })
  .meta({ id: 'SokobanPushInput', description: 'A box, and where it should go.' });

const MOVE_FIELDS = {
  direction: Direction.optional().describe('One step.'),
  lurd: z.string().optional().describe('Steps as the letters l, u, r and d, in either case. `3r` is `rrr`.'),
  walkTo: PositionInput.optional().describe('Walk there by a shortest way, pushing nothing.'),
  push: SokobanPushInput.optional().describe(
    'Bring one box somewhere in the fewest pushes, walking as needed and moving no other.',
  ),
};
type MoveFields = z.output<z.ZodObject<typeof MOVE_FIELDS>>;

const ONE_FORM = 'Give exactly one of direction, lurd, walkTo and push';

function hasOneForm({ direction, lurd, walkTo, push }: MoveFields): boolean {
  return exactlyOne([direction, lurd, walkTo, push]);
}

export const SokobanMoveInput = z
  .strictObject({
    ...MOVE_FIELDS,
    ...WRITE_FIELDS,
  })
  .refine(hasOneForm, ONE_FORM)
  .meta({
    id: 'SokobanMoveInput',
    description: 'A move: exactly one of `direction`, `lurd`, `walkTo` and `push`.',
    examples: [
      { direction: 'up' },
      { lurd: 'ullluuuL' },
      { walkTo: { x: 8, y: 4 } },
      { push: { from: { x: 5, y: 7 }, to: { x: 17, y: 7 } } },
    ],
  });

export const SokobanSimulationInput = z
  .strictObject({ ...AT, ...MOVE_FIELDS })
  .refine(hasOneForm, ONE_FORM)
  .meta({
    id: 'SokobanSimulationInput',
    description: 'Where to start, and a move to try from there.',
    examples: [{ lurd: 'ullluuuL' }],
  });

export function moveOf({ direction, walkTo, push, lurd = '' }: MoveFields): SokobanMove {
  if (direction) return { direction };
  if (walkTo) return { walkTo };
  if (push) return { push };
  return { lurd };
}
