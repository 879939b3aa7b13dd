import { z } from 'zod';
import { CreateGame } from '../../domain/features/create-game.js';
import { Play } from '../../domain/features/play.js';
import { Step } from '../../domain/features/step.js';
import { check } from '../../domain/model/field-errors.js';
import type { TickRules } from '../../domain/model/rules.js';
import { type Operation, operation } from '../api/operation.js';

import { type GameApi, writeOf } from './game-api.js';
import { GAME_ID } from './game-types.js';
import { kindOperations } from './kind-operations.js';
import { StepsInput, TICK_CREATE_FIELDS, TickMoveInput } from './tick-types.js';

/** How a tick game is set up and steered. */
export interface TickControls<Setup, Fields extends z.ZodRawShape> {
  /** What its `create` takes besides the fields that all tick games share. */
  readonly setupFields: Fields;
  /** Fills in the defaults. The rules' own schema then checks the result. */
  readonly setupFrom: (input: z.output<z.ZodObject<Fields>>, randomSeed: number) => Setup;
  /** What a move's direction means. */
  readonly steering: string;
}

/** All the operations of a game in which time passes. */
export function tickOperations<Setup, Fields extends z.ZodRawShape>(
  api: GameApi<TickRules<Setup>>,
  controls: TickControls<Setup, Fields>,
): Operation[] {
  return [create(api, controls), ...kindOperations(api), move(api, controls.steering), step(api)];
}

function create<Setup, Fields extends z.ZodRawShape>(
  { rules, Kind, title, path, game }: GameApi<TickRules<Setup>>,
  { setupFields, setupFrom }: TickControls<Setup, Fields>,
): Operation {
  const fields: typeof TICK_CREATE_FIELDS = { ...TICK_CREATE_FIELDS, ...setupFields };
  return operation({
    tag: title,
    summary: `Create a game of ${title}`,
    rest: `POST ${path}`,
    graphql: `mutation create${Kind}Game`,
    access: 'player',
    input: z.strictObject(fields).meta({
      id: `Create${Kind}GameInput`,
      description: 'How to set up the game.',
      examples: [{ name: 'My game', clock: 'realtime' }],
    }),
    answer: game,
    status: 201,
    using: CreateGame,
    run: (games, { caller, idempotency, input }) => {
      const setup = (randomSeed: number): Setup =>
        check(rules.setup, setupFrom(input as unknown as z.output<z.ZodObject<Fields>>, randomSeed));
      return games.invoke({ ...input, caller, idempotency, rules, setup });
    },
  });
}

function move({ kind, Kind, title, path, game }: GameApi, steering: string): Operation {
  const answer = z
    .object({
      game: game.describe('The game, in which no time has passed.'),
      appliedAtTick: z
        .int()
        .nullable()
        .describe('The tick that the move acts on; null if its `seq` was too low.'),
    })
    .meta({ id: `${Kind}MoveResult`, description: 'A move that has been saved.' });
  return operation({
    tag: title,
    summary: `Steer in a game of ${title}`,
    description: `${steering} A move never advances time. Any direction but none starts a paused game.`,
    rest: `POST ${path}/{id}/moves`,
    graphql: `mutation move${Kind}`,
    access: 'player',
    args: GAME_ID,
    input: TickMoveInput,
    answer,
    using: Play,
    run: (play, call) => play.invoke({ ...writeOf(call, kind), move: call.input }),
  });
}

function step({ kind, Kind, title, path, result }: GameApi): Operation {
  return operation({
    tag: title,
    summary: `Let time pass in a stepped game of ${title}`,
    rest: `POST ${path}/{id}/steps`,
    graphql: `mutation step${Kind}`,
    access: 'player',
    args: GAME_ID,
    input: StepsInput,
    answer: result,
    using: Step,
    run: (steps, call) => steps.invoke({ ...call.input, ...writeOf(call, kind) }),
  });
}
