import { z } from 'zod';
import { Play } from '../../../domain/features/playing/play.js';
import { type Operation, operation } from '../../api/operation.js';
import { writeOf } from './game-requests.js';
import { GAME_ID, WRITE_FIELDS } from './game-types.js';
import { exampleMoves, fieldsIn, inputName, type KindApi } from './kind-api.js';
import { AT, simulation } from './past-operations.js';

export function turnMoveOperation(api: KindApi): Operation {
  const { kind, Kind, title, path, inputFields, result } = api;
  return operation({
    tag: title,
    summary: `Move in a game of ${title}`,
    description: 'A move that the rules refuse is `ILLEGAL_MOVE`, and changes nothing.',
    rest: `POST ${path}/{id}/moves`,
    graphql: `mutation move${Kind}`,
    isLive: true,
    access: 'player',
    args: GAME_ID,
    input: z
      .strictObject({ ...inputFields, ...WRITE_FIELDS })
      .meta({ id: inputName(api, 'Move'), description: 'A move.', examples: exampleMoves(api) }),
    output: result,
    using: Play,
    run: (play, call) => play.invoke({ ...writeOf(call, kind), move: fieldsIn(inputFields, call.input) }),
  });
}

/** Tries a move without storing it. */
export function turnSimulation(api: KindApi): Operation {
  const input = z
    .strictObject({ ...AT, ...api.inputFields })
    .meta({ id: inputName(api, 'Simulation'), description: 'Where to start, and a move to try from there.' });
  return simulation(api, input, (given) => fieldsIn(api.inputFields, given));
}
