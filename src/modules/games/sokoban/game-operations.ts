import { z } from 'zod';
import type { GameWrite } from '../../../domain/features/playing/game-writes.js';
import { Play } from '../../../domain/features/playing/play.js';
import type { SokobanMove } from '../../../domain/games/sokoban/move.js';
import { moveOf } from '../../../domain/games/sokoban/schemas.js';
import { operation } from '../../api/operation.js';
import { requestOf, writeOf } from '../common/game-requests.js';
import { GAME_ID, WriteInput } from '../common/game-types.js';
import { simulation } from '../common/past-operations.js';
import { SokobanGames } from './sokoban-games.js';
import {
  api,
  CreateSokobanGameInput,
  MOVE_REPORT,
  SokobanCountInput,
  SokobanMoveInput,
  SokobanMoveResult,
  SokobanSimulationInput,
} from './sokoban-types.js';

const { kind, title: tag, path } = api;
const write = { tag, access: 'player', args: GAME_ID, output: api.result, using: Play } as const;

const SokobanLine = z
  .object({ lurd: z.string().describe('The steps, with capitals for pushes.') })
  .meta({ id: 'SokobanLine', description: 'The steps made so far.' });

/** Undo, redo and restart are moves too, but their responses have no `applied` or `blocked`. */
async function rewind(play: Play, request: GameWrite, move: SokobanMove): Promise<object> {
  const { game, events } = await play.invoke({ ...request, move });
  return { game, events };
}

export const createSokobanGame = operation({
  tag,
  summary: 'Create a game of Sokoban',
  rest: `POST ${path}`,
  graphql: 'mutation createSokobanGame',
  cost: 5,
  access: 'player',
  input: CreateSokobanGameInput,
  output: api.game,
  status: 201,
  using: SokobanGames,
  run: (games, { caller, job, idempotency, input }) =>
    games.create({ ...input, caller, job, idempotency }, input.level),
});

export const moveSokoban = operation({
  ...write,
  summary: 'Move in a game of Sokoban',
  description: 'A solved game is won. A move clears what could be redone.',
  rest: `POST ${path}/{id}/moves`,
  graphql: 'mutation moveSokoban',
  isLive: true,
  input: SokobanMoveInput,
  output: SokobanMoveResult,
  run: (play, call) => play.invoke({ ...writeOf(call, kind), move: moveOf(call.input) }),
});

/** Undo, redo, restart, reading the steps so far, and simulating a move. */
export const lineOperations = [
  operation({
    ...write,
    summary: 'Undo steps',
    description: 'This reopens a game that was won.',
    rest: `POST ${path}/{id}/undo`,
    graphql: 'mutation undoSokoban',
    input: SokobanCountInput,
    run: (play, call) => rewind(play, writeOf(call, kind), { undo: call.input.count }),
  }),
  operation({
    ...write,
    summary: 'Redo steps',
    rest: `POST ${path}/{id}/redo`,
    graphql: 'mutation redoSokoban',
    input: SokobanCountInput,
    run: (play, call) => rewind(play, writeOf(call, kind), { redo: call.input.count }),
  }),
  operation({
    ...write,
    summary: 'Undo every step',
    description: 'They can all be redone.',
    rest: `POST ${path}/{id}/restart`,
    graphql: 'mutation restartSokoban',
    input: WriteInput,
    run: (play, call) => rewind(play, writeOf(call, kind), { restart: true }),
  }),
  operation({
    tag,
    summary: 'Get the steps made so far, with capitals for pushes',
    rest: `GET ${path}/{id}/lurd`,
    graphql: 'field lurd',
    cost: 2,
    parent: api.game,
    access: 'anyone',
    args: GAME_ID,
    output: z.string(),
    restOutput: { schema: SokobanLine, from: (lurd) => ({ lurd }) },
    using: SokobanGames,
    run: (games, call) => games.lurdOf(requestOf(call, kind)),
  }),
  simulation(api, SokobanSimulationInput, moveOf, MOVE_REPORT),
];
