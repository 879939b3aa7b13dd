import { z } from 'zod';
import { sokoban } from '../../domain/sokoban/rules.js';
import { SokobanSetup } from '../../domain/sokoban/setup.js';
import { BLOCK_REASONS, SOKOBAN_EVENTS, type SokobanView } from '../../domain/sokoban/view.js';
import { Count, Direction, enumOf, exactlyOne, Id, Position } from '../api/fields.js';
import { gameApi } from '../games/game-api.js';
import { CREATE_FIELDS, WRITE_FIELDS } from '../games/game-types.js';

const SokobanState = z
  .object({
    player: Position.describe('Where the player stands.'),
    boxes: z.array(Position).describe('Where the boxes are, in reading order.'),
    goals: z.array(Position).describe('Where they must go, in reading order.'),
    moves: z.int().describe('Steps made, pushes included. Undone steps do not count.'),
    pushes: z.int().describe('Steps that moved a box.'),
    deadlocked: z.boolean().describe('True proves that the position cannot be solved; false proves nothing.'),
    legalMoves: z.array(Direction).describe('The directions that are not blocked.'),
    canUndo: z.boolean().describe('Whether there is a step to take back.'),
    canRedo: z.boolean().describe('Whether there is an undone step to make again.'),
  })
  .meta({
    id: 'SokobanState',
    description: 'A game of Sokoban, apart from its board.',
  }) satisfies z.ZodType<SokobanView>;

export const api = gameApi({
  rules: sokoban,
  title: 'Sokoban',
  cells: 'XSB: `#` wall, space, `.` goal, `$` box, `*` box on a goal, `@` player, `+` player on a goal.',
  setup: SokobanSetup.omit({ board: true }).meta({
    id: 'SokobanSetup',
    description: 'Which level is being played.',
  }),
  state: SokobanState,
  eventTypes: SOKOBAN_EVENTS,
  eventSubjects: 'Always null in Sokoban.',
});

export const SokobanLevelInput = z
  .strictObject({
    collection: Id.optional().describe('The id of a collection; give `number` too.'),
    number: Count.min(1).optional().describe('The place of the level in that collection, from 1.'),
    text: z.string().optional().describe('One level, as text in any of the formats that can be imported.'),
  })
  .refine(
    ({ collection, number, text }) => exactlyOne([collection, text]) && exactlyOne([number, text]),
    'Give either collection and number, or text',
  )
  .meta({ id: 'SokobanLevelInput', description: 'A level: either `collection` and `number`, or `text`.' });
export type SokobanLevelInput = z.output<typeof SokobanLevelInput>;

export const CreateSokobanGameInput = z
  .strictObject({
    ...CREATE_FIELDS,
    level: SokobanLevelInput.optional().describe('By default, number 1 of the collection `classic`.'),
  })
  .meta({
    id: 'CreateSokobanGameInput',
    description: 'How to set up the game.',
    examples: [{ name: 'My game', level: { collection: 'classic', number: 1 } }],
  });

export const SokobanCountInput = z
  .strictObject({
    count: Count.default(1).describe('How many steps; more than there are means all.'),
    ...WRITE_FIELDS,
  })
  .meta({ id: 'SokobanCountInput', description: 'How far to go.', examples: [{ count: 1 }] });

const BlockReason = enumOf(
  'BlockReason',
  BLOCK_REASONS,
  'Wall: one is in the way. Box: a box cannot move. Unreachable: there is no way there. Solved: the level is done.',
);

export const Blocked = z
  .object({
    index: z.int().describe('Of the first step that was not made: from 0, after run-length expansion.'),
    reason: BlockReason.describe('Why it was not.'),
  })
  .meta({
    id: 'Blocked',
    description: 'A step that could not be made. Those before it stand; the rest were dropped.',
  });

export const MOVE_REPORT = {
  applied: z.int().describe('How many steps were made.'),
  blocked: Blocked.nullable().describe('The step that could not be made, if any. That is no error.'),
};

export const SokobanMoveResult = api.result
  .extend(MOVE_REPORT)
  .meta({ id: 'SokobanMoveResult', description: 'The game after a move, and how the move went.' });
