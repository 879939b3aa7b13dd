import { Id } from '../../domain/common/schemas.js';
import { AdminGames, GAMES_A_PAGE_SEARCHES } from '../../domain/features/admin/admin-games.js';
import { Replays } from '../../domain/features/past/replays.js';
import { OPERATOR } from '../../domain/features/playing/access.js';
import { Placement } from '../../runtime/games/placement.js';
import { PAGE_ARGS, pageType } from '../api/fields.js';
import { operation, stream } from '../api/operation.js';
import { GAME_ID, OF_KIND, OF_STATUS, Rate } from '../games/common/game-types.js';
import { Replay } from '../replays/replays.module.js';
import { adminTag, NoOutput } from './admin-operation.js';
import { AdminFrame, AdminGame } from './admin-types.js';

const common = { ...adminTag('Games'), args: GAME_ID };

export const GAME_OPERATIONS = [
  operation({
    ...common,
    summary: 'List games, private ones too',
    description: `With \`player\`, the last played game comes first. Without it the newest comes first, and a page searches ${GAMES_A_PAGE_SEARCHES.toLocaleString('en')} games: it may be short, or empty, and still have a \`nextCursor\`.`,
    rest: 'GET /v1/admin/games',
    graphql: 'query listGames',
    cost: 20,
    args: {
      player: Id.optional().describe('Only games in which this player has a seat.'),
      ...OF_KIND,
      ...OF_STATUS,
      ...PAGE_ARGS,
    },
    output: pageType('AdminGamePage', AdminGame, 'A page of games.'),
    using: AdminGames,
    run: (games, { args, job }) => games.list(args, job),
  }),
  operation({
    ...common,
    summary: 'Get a game',
    rest: 'GET /v1/admin/games/{id}',
    graphql: 'query getGame',
    output: AdminGame,
    using: AdminGames,
    run: (games, { args, job }) => games.read(args.id, job),
  }),
  stream({
    ...common,
    summary: 'Watch a game',
    description:
      'You watch as a spectator. That does not keep the game running, and its players are not told.',
    rest: 'GET /v1/admin/games/{id}/ticks',
    graphql: 'subscription watchGame',
    args: { ...GAME_ID, rate: Rate.describe('Frames a second while the game runs in real time.') },
    output: AdminFrame,
    using: Placement,
    run: (games, { args, job }, sink) =>
      games.watch({ gameId: args.id, caller: OPERATOR, job }, args.rate, sink),
  }),
  operation({
    ...common,
    summary: 'Get the replay of a game',
    description: 'A sealed game has no replay until it has ended, even for an admin.',
    rest: 'GET /v1/admin/games/{id}/replay',
    graphql: 'query getReplay',
    cost: 50,
    output: Replay,
    using: Replays,
    run: (replays, { args, job }) => replays.export({ gameId: args.id, caller: OPERATOR, job }),
  }),
  operation({
    ...common,
    summary: 'Strike a game’s result',
    description:
      'This cannot be undone. On a leaderboard, the player’s next best takes its place. For a ranked match that is over, each player’s rating loses what the match added, or regains what it took. The game itself stays.',
    rest: 'DELETE /v1/admin/games/{id}/result',
    graphql: 'mutation strikeResult',
    cost: 20,
    output: NoOutput,
    status: 204,
    using: AdminGames,
    run: (games, { args, job }) => games.strikeResult(args.id, job),
  }),
];
