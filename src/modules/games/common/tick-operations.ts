import { z } from 'zod';
import { Count } from '../../../domain/common/schemas.js';
import type { Timing } from '../../../domain/features/playing/input-timing.js';
import { SendInput } from '../../../domain/features/playing/send-input.js';
import { Step, type Steps } from '../../../domain/features/playing/step.js';
import { defOf } from '../../../domain/game/definition/projector.js';
import { type Operation, operation } from '../../api/operation.js';
import { writeOf } from './game-requests.js';
import { GAME_ID, WRITE_FIELDS } from './game-types.js';
import { exampleMoves, fieldsIn, inputName, type KindApi } from './kind-api.js';
import { AT, simulation } from './past-operations.js';

const TIMING = {
  atTick: Count.optional().describe(
    'The tick to act on, if later than the next. It replaces an earlier move for that tick.',
  ),
  seq: Count.optional().describe(
    'Your own count of moves. A move below your highest is ignored, so requests that overtake each other do no harm.',
  ),
};

/** Returns the operations that step a game and that simulate steps. */
export function stepOperations(api: KindApi): Operation[] {
  const { kind, Kind, title, path, inputFields, result } = api;
  const atTick = Count.describe(
    'The tick to act on, counted from the start of the game; the next, if it has passed.',
  );
  const scheduled = z
    .strictObject({ atTick, ...inputFields })
    .meta({ id: inputName(api, 'ScheduledMove'), description: 'A move for a given tick.' });
  const fields = {
    ticks: z.int().min(1).describe('How many ticks to run, at most 36,000. Stops early at game over.'),
    ...allOptional(inputFields),
    schedule: z
      .array(scheduled)
      .optional()
      .describe('Moves for later ticks. Those not reached stay pending.'),
  };
  const steps = z.strictObject({ ...fields, ...WRITE_FIELDS }).meta({
    id: inputName(api, 'Steps'),
    description: 'Time to let pass, a move for its first tick if any, and moves to make meanwhile.',
    examples: [{ ticks: 300 }],
  });
  const simulationInput = z
    .strictObject({
      ...AT,
      ...fields,
      ticks: z.int().min(0).describe('How many ticks to run, at most 36,000.'),
    })
    .meta({
      id: inputName(api, 'Simulation'),
      description: 'Where to start, and what to play from there.',
      examples: [{ ticks: 60 }],
    });

  function stepsIn(given: Omit<Steps, 'input'>): Steps {
    const input = fieldsIn(inputFields, given);
    return {
      ticks: given.ticks,
      input: Object.keys(input).length > 0 ? input : undefined,
      schedule: given.schedule,
    };
  }

  return [
    operation({
      tag: title,
      summary: `Let time pass in a stepped game of ${title}`,
      rest: `POST ${path}/{id}/steps`,
      graphql: `mutation step${Kind}`,
      access: 'player',
      args: GAME_ID,
      input: steps,
      output: result,
      using: Step,
      run: (step, call) => step.invoke({ ...stepsIn(call.input), ...writeOf(call, kind) }),
    }),
    simulation(api, simulationInput, stepsIn),
  ];
}

/** Returns the move operation of a tick game. */
export function tickMoveOperation(api: KindApi): Operation {
  const { kind, Kind, title, path, game, inputFields, moving = 'Any move starts a paused game.' } = api;
  const fields = { ...inputFields, ...TIMING };
  const output = z
    .object({
      game: game.describe('The game, in which no time has passed.'),
      appliedAtTick: z
        .int()
        .nullable()
        .describe('The tick that the move acts on; null if its `seq` was too low.'),
      highestSeq: z
        .int()
        .describe('The highest `seq` that the game has seen from you. Go on counting from it.'),
    })
    .meta({ id: `${Kind}MoveResult`, description: 'A move that has been saved.' });
  return operation({
    tag: title,
    summary: `Steer in a game of ${title}`,
    description: `${moving} A move never advances time.`,
    rest: `POST ${path}/{id}/moves`,
    graphql: `mutation move${Kind}`,
    isLive: true,
    access: 'player',
    args: GAME_ID,
    input: z.strictObject({ ...fields, ...WRITE_FIELDS }).meta({
      id: inputName(api, 'Move'),
      examples: exampleMoves(api),
      description: 'A move in a game in which time passes.',
    }),
    output,
    // Moves that queue act in the order in which they are accepted.
    keepsOrder: true,
    using: SendInput,
    run: (send, call) => {
      const { atTick, seq } = fieldsIn(TIMING, call.input) as Timing;
      return send.invoke({ ...writeOf(call, kind), input: fieldsIn(inputFields, call.input), atTick, seq });
    },
  });
}

/** Also removes their defaults, or every step would include a move. */
function allOptional(fields: z.ZodRawShape): z.ZodRawShape {
  const optional = (field: z.core.$ZodType): z.ZodType => {
    const def = defOf(field);
    const bare = 'innerType' in def ? optional(def.innerType) : z.optional(field);
    const description = z.globalRegistry.get(field)?.description;
    return description ? bare.describe(description) : bare;
  };
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, optional(field)]));
}
