import { z } from 'zod';
import { Count } from '../../domain/common/schemas.js';
import { ListGames } from '../../domain/features/playing/list-games.js';
import { Join } from '../../domain/features/seats/join.js';
import { Leave } from '../../domain/features/seats/leave.js';
import { Rematch } from '../../domain/features/seats/rematch.js';
import { CreateRoomCode } from '../../domain/features/seats/room-codes.js';
import { Start } from '../../domain/features/seats/start.js';
import { PAGE_ARGS } from '../api/fields.js';
import { operation } from '../api/operation.js';
import { writeOf } from '../games/common/game-requests.js';
import { Game, GAME_ID, GamePage, OF_KIND, WRITE_FIELDS, WriteInput } from '../games/common/game-types.js';
import { CodeGuesses } from './code-guesses.js';

const SEAT = { seat: Count.optional().describe('The free seat to take. By default it is the lowest.') };

const JoinInput = z
  .strictObject({
    invite: z.string().max(200).optional().describe('The game’s `invite`, which an open game does not need.'),
    ...SEAT,
    ...WRITE_FIELDS,
  })
  .meta({ id: 'JoinInput', description: 'The invite to join with.', examples: [{}] });

const JoinByCodeInput = z
  .strictObject({
    code: z.string().max(100).describe('The room code. Case and spaces do not matter.'),
    ...SEAT,
  })
  .meta({
    id: 'JoinByCodeInput',
    description: 'The room code to join with.',
    examples: [{ code: 'K7M 2XD' }],
  });

const RoomCode = z
  .object({ code: z.string().describe('Six letters and digits.') })
  .meta({ id: 'RoomCode', description: 'A short code with which friends join a game.' });

const tag = 'Playing together';
const write = { tag, cost: 5, access: 'player', args: GAME_ID, input: WriteInput, output: Game } as const;

export const SEAT_OPERATIONS = [
  operation({
    tag,
    summary: 'List the games that anyone may join',
    rest: 'GET /v1/games/open',
    graphql: 'query openGames',
    access: 'anyone',
    args: { ...OF_KIND, ...PAGE_ARGS },
    output: GamePage,
    using: ListGames,
    run: (list, { args, caller, job }) => list.open(args, caller, job),
  }),
  operation({
    tag,
    summary: 'List your games of several seats that are not over',
    description:
      'Poll it to learn that a game has begun, or that it is your turn. Unlike a stream, it does not make you present in them.',
    rest: 'GET /v1/games/shared',
    graphql: 'query sharedGames',
    access: 'player',
    args: PAGE_ARGS,
    output: GamePage,
    using: ListGames,
    run: (list, { args, caller, job }) => list.shared(args, caller, job),
  }),
  operation({
    ...write,
    summary: 'Take a seat in a game',
    description:
      'Filling the last seat starts the game. A wrong invite is `NOT_FOUND`. Joining again changes nothing, except that `seat` moves you while the game waits.',
    rest: 'POST /v1/games/{id}/join',
    graphql: 'mutation joinGame',
    input: JoinInput,
    using: Join,
    run: (join, call) => join.invoke({ ...writeOf(call), invite: call.input.invite, seat: call.input.seat }),
  }),
  operation({
    ...write,
    summary: 'Get a room code for a game',
    description:
      'The code works while the game can be joined, and for a day at most. Asking again gives the same code.',
    rest: 'POST /v1/games/{id}/code',
    graphql: 'mutation createRoomCode',
    output: RoomCode,
    using: CreateRoomCode,
    run: (codes, call) => codes.invoke(writeOf(call)),
  }),
  operation({
    tag,
    summary: 'Take a seat with a room code',
    description: 'A wrong code is `NOT_FOUND`. After ten of them, a client gets one guess every 30 seconds.',
    rest: 'POST /v1/games/join',
    graphql: 'mutation joinByCode',
    cost: 5,
    access: 'player',
    input: JoinByCodeInput,
    output: Game,
    using: CodeGuesses,
    run: (guesses, { input: { code, seat }, caller, job, idempotency }) =>
      guesses.join(code, { seat, caller, job, idempotency }),
  }),
  operation({
    ...write,
    summary: 'Start a waiting game with whoever has come',
    description: 'Its own player may do this, and so may anyone who waits in an unranked match.',
    rest: 'POST /v1/games/{id}/start',
    graphql: 'mutation startGame',
    using: Start,
    run: (start, call) => start.invoke({ ...writeOf(call), bots: call.input.bots }),
  }),
  operation({
    ...write,
    summary: 'Ask for a rematch of a finished game',
    description:
      'Returns the one next game. It is unranked, has the same setup, clock and bots, and keeps a seat for each player, moved on by one. It starts when all have asked.',
    rest: 'POST /v1/games/{id}/rematch',
    graphql: 'mutation rematchGame',
    cost: 10,
    using: Rematch,
    run: (rematch, call) => rematch.invoke(writeOf(call)),
  }),
  operation({
    ...write,
    summary: 'Leave a game of several seats',
    description:
      'This frees your seat while the game waits. Afterwards you forfeit, unless the rules decide otherwise or your seat is decided.',
    rest: 'POST /v1/games/{id}/leave',
    graphql: 'mutation leaveGame',
    using: Leave,
    run: (leave, call) => leave.invoke(writeOf(call)),
  }),
];
