// The console takes its types from here.
import { z } from 'zod';
import { enumOf, Id } from '../../domain/common/schemas.js';
import { AUDIT_ACTIONS } from '../../domain/features/admin/audit.js';
import { DELIVERY_STATUSES } from '../../domain/features/webhooks/delivery-resources.js';
import { Name, Time } from '../api/fields.js';
import { Board, CellChange, Game, PLAY_FIELDS } from '../games/common/game-types.js';
import { Player } from '../players/player-types.js';

const Timing = z
  .object({
    count: z.int().describe('How many were measured.'),
    totalMs: z.number().describe('Their sum.'),
  })
  .meta({
    id: 'Timing',
    description: 'Totals since the node started. Two readings give the mean for the time between them.',
  });

const NodeStatus = z
  .object({
    id: z.string().nullable().describe('Null on a single server.'),
    version: z.string().describe('The release that it runs.'),
    uptimeSeconds: z.int().describe('How long its process has run.'),
    megabytes: z.int().describe('The memory that its process takes.'),
    runningGames: z.int().describe('Games that it runs in real time.'),
    maxRunningGames: z.int().describe('`MAX_RUNNING_GAMES`.'),
    gamesInMemory: z.int().describe('Games that it holds in memory, running or not.'),
    maxGamesInMemory: z.int().describe('`MAX_GAMES_IN_MEMORY`.'),
    streams: z.int().describe('Open streams of its games.'),
    faults: z.int().describe('Faults since it started. Each is in its log.'),
    tickLateness: Timing.describe('From when a tick was due until all games had run it.'),
    commitTime: Timing.describe('The time to store one batch of writes.'),
  })
  .meta({ id: 'NodeStatus', description: 'The load on one server.' });

export const Status = z
  .object({
    nodes: z.int().describe('How many servers are up.'),
    runningGames: z.int().describe('Games running on all servers together.'),
    pendingWebhooks: z.int().describe('Deliveries that are still being tried.'),
    failedWebhooks: z.int().describe('Deliveries that have been given up.'),
    kinds: z.array(z.string()).describe('The kinds of game that are served.'),
    node: NodeStatus.describe('The server that responded.'),
  })
  .meta({ id: 'Status', description: 'Health and load.' });

export const AdminPlayer = z
  .object({
    ...Player.shape,
    banned: z.boolean().describe('Whether they are banned.'),
    createdAt: Time.describe('When the player was created.'),
  })
  .meta({ id: 'AdminPlayer', description: 'A player, as an admin sees them.' });

export const PlayerEdit = z
  .strictObject({
    name: Name.optional().describe('The name to show, in games under way too.'),
    banned: z
      .boolean()
      .optional()
      .describe(
        'A banned player gets `BANNED`, loses open streams and seats, and is off every leaderboard until unbanned.',
      ),
  })
  .meta({
    id: 'PlayerEdit',
    description: 'What to change; the rest stays as it is.',
    examples: [{ banned: true }],
  });

const OfItsKind = z.record(z.string(), z.unknown());

const KIND_FIELDS = {
  state: OfItsKind.describe('What its kind shows a spectator.'),
  legalInputs: z.array(OfItsKind).describe('Empty, as for any spectator.'),
};

export const AdminGame = z
  .object({
    ...Game.shape,
    ...KIND_FIELDS,
    setup: OfItsKind.describe('The setup that it began from.'),
    hasResult: z
      .boolean()
      .describe('Whether it has a result that counts for a leaderboard or for ratings, and can be struck.'),
    struck: z.boolean().describe('Whether an admin has struck its result.'),
  })
  .meta({ id: 'AdminGame', description: 'A game of any kind, as a spectator would see it.' });

export const AdminFrame = z
  .object({
    gameId: Id.describe('The game’s id.'),
    revision: Game.shape.revision,
    status: Game.shape.status,
    ...PLAY_FIELDS,
    ...KIND_FIELDS,
    board: Board.nullable().describe('Set in a keyframe, which replaces all that you hold.'),
    changes: z.array(CellChange).describe('The cells that differ from the frame before.'),
    events: z.array(OfItsKind).describe('What happened since the frame before.'),
  })
  .meta({ id: 'AdminFrame', description: 'A moment of a game of any kind.' });

export const AuditEntry = z
  .object({
    id: Id.describe('The entry’s id.'),
    at: Time.describe('When it was done.'),
    action: enumOf('AuditAction', AUDIT_ACTIONS, 'What an admin can do.').describe('What was done.'),
    target: z.string().describe('The id of the player, game or delivery that it was done to.'),
    address: z.string().nullable().describe('Where the request came from.'),
  })
  .meta({
    id: 'AuditEntry',
    description: 'One write by an admin. It holds no names, and outlives its player.',
  });

export const DeliveryState = enumOf(
  'DeliveryStatus',
  DELIVERY_STATUSES,
  'Pending: still being tried. Failed: given up.',
);

export const Delivery = z
  .object({
    id: z.string().describe('Its `webhook-id`.'),
    gameId: Id.describe('The game that ended, which may have been deleted since.'),
    status: DeliveryState.describe('Its status.'),
    createdAt: Time.describe('When the game ended.'),
    attempts: z.int().describe('How often it has been sent.'),
    lastAttemptAt: Time.nullable().describe('When it was last sent; null before the first attempt.'),
    lastError: z.string().nullable().describe('Why the last attempt failed; null if it did not.'),
    nextAttemptAt: Time.nullable().describe('When it will be sent next; null unless it is pending.'),
  })
  .meta({ id: 'Delivery', description: 'The webhook for one game’s ending.' });
