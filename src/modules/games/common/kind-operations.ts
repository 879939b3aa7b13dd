import { z } from 'zod';
import { CreateGame } from '../../../domain/features/playing/create-game.js';
import { ReadGame } from '../../../domain/features/playing/read-game.js';
import { Placement } from '../../../runtime/games/placement.js';
import { type Operation, operation, stream } from '../../api/operation.js';
import { requestOf } from './game-requests.js';
import { CREATE_FIELDS, GAME_ID, Rate, TickClock } from './game-types.js';
import { fieldsIn, type KindApi } from './kind-api.js';
import { seatFields } from './match-operations.js';

const TICK_FIELDS = {
  clock: TickClock.default('realtime').describe('How time passes. A real-time game is created paused.'),
  autopilot: z.boolean().optional().describe('Whether the server’s bot plays it, until you make a move.'),
};

export function createOperation({ rules, Kind, title, path, game, setupFields }: KindApi): Operation {
  const fields = {
    ...CREATE_FIELDS,
    ...(rules.pace === 'tick' && TICK_FIELDS),
    ...seatFields(rules),
    ...setupFields,
  };
  return operation({
    tag: title,
    summary: `Create a game of ${title}`,
    rest: `POST ${path}`,
    graphql: `mutation create${Kind}Game`,
    cost: 5,
    access: 'player',
    input: z.strictObject(fields).meta({
      id: `Create${Kind}GameInput`,
      description: 'How to set up the game.',
      examples: [{ name: 'My game' }],
    }),
    output: game,
    status: 201,
    using: CreateGame,
    run: (games, { caller, job, idempotency, input }) => {
      const setup = fieldsIn(rules.setup.shape, input);
      const rest = Object.entries(input).filter(([name]) => !(name in setup));
      return games.fromSetup({ ...Object.fromEntries(rest), caller, job, idempotency }, rules, setup);
    },
  });
}

export function stateOperation({ kind, name, title, path, game }: KindApi): Operation {
  return operation({
    tag: title,
    summary: `Get a game of ${title}`,
    rest: `GET ${path}/{id}`,
    graphql: `query ${name}Game`,
    access: 'anyone',
    args: GAME_ID,
    output: game,
    using: ReadGame,
    run: (read, call) => read.invoke(requestOf(call, kind)),
  });
}

export function ticksOperation({ kind, name, title, path, frame }: KindApi): Operation {
  return stream({
    tag: title,
    summary: `Watch a game of ${title}`,
    description:
      'Begins with a keyframe, then sends changes. Turn and stepped games send a frame per write, and a change of status always sends one. Apply every frame in order, and you hold the true board.',
    rest: `GET ${path}/{id}/ticks`,
    graphql: `subscription ${name}Ticks`,
    isLive: true,
    access: 'anyone',
    args: { ...GAME_ID, rate: Rate.describe('Frames a second while the game runs in real time.') },
    output: frame,
    using: Placement,
    run: (games, call, sink) => games.watch(requestOf(call, kind), call.args.rate, sink),
  });
}
