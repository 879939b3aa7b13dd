import { z } from 'zod';
import { Count } from '../../domain/common/schemas.js';
import { SendInput } from '../../domain/features/playing/send-input.js';
import { Placement } from '../../runtime/games/placement.js';
import { operation, stream } from '../api/operation.js';
import { requestOf } from '../games/common/game-requests.js';
import { Game, GAME_ID } from '../games/common/game-types.js';

const AnyInput = z.record(z.string(), z.unknown()).meta({ graphqlScalar: 'JSON' });

const Snapshot = z
  .object({
    format: z.string().describe('Names the snapshot’s rules and its encoding.'),
    data: z.string().describe('Opaque. For a sealed game it leaves out the random generator.'),
    seq: z.int().describe('The highest `seq` that the game has had from you.'),
  })
  .meta({ id: 'SyncSnapshot', description: 'The whole state of a game, to run its rules from.' });

const Facts = Game.pick({ status: true, autopilot: true, seats: true, mySeat: true }).meta({
  id: 'SyncFacts',
  description: 'What a game’s rules cannot tell about it.',
});

const Update = z
  .object({
    tick: z.int().describe('How many ticks have run. Every input up to here has been sent.'),
    revision: Game.shape.revision,
    snapshot: Snapshot.optional().describe('Replaces all that you hold. The first update has one.'),
    moves: z
      .array(AnyInput)
      .optional()
      .describe(
        'What has acted since the last update, in order: inputs as `{seat, tick, input}`, and the server’s entries as in a replay.',
      ),
    draws: z
      .array(z.number())
      .optional()
      .describe('In a sealed game, the results of its draws since the last update.'),
    checksum: z
      .string()
      .optional()
      .describe(
        'A checksum of the state at `tick`, sent about once a second. It is opaque, and begins with its format.',
      ),
    facts: Facts.optional().describe('Sent with a snapshot, and when they change.'),
  })
  .meta({
    id: 'SyncUpdate',
    description: 'What a client that has the rules needs in order to reach a tick.',
  });

const Input = z
  .strictObject({
    seq: Count.min(1).describe(
      'Your own count of inputs. One that is not above your highest is ignored, so a retry is safe.',
    ),
    atTick: Count.optional().describe(
      'The tick to act on. If that has passed or already has an input of yours, the next free tick is used.',
    ),
    afterSeq: Count.optional().describe(
      'The input is ignored unless the game has had this `seq`, so that it cannot overtake one that failed.',
    ),
    gap: Count.min(1)
      .optional()
      .describe(
        'It acts at least this many ticks after your last move, so that late moves keep their spacing.',
      ),
    held: z
      .boolean()
      .optional()
      .describe(
        'For a stick: it acts after your earlier moves, and replaces a held input that has its tick.',
      ),
    input: AnyInput.describe('An input of the game’s kind.'),
  })
  .meta({
    id: 'SyncedInput',
    description: 'An input, stamped with its tick.',
    examples: [{ seq: 1, atTick: 1, input: { direction: 'left' } }],
  });

const Receipt = z
  .object({
    appliedAtTick: z
      .int()
      .nullable()
      .describe('The tick that it acts on; null if it was ignored for its `seq` or `afterSeq`.'),
    highestSeq: z.int().describe('The highest `seq` that the game has had from you.'),
  })
  .meta({ id: 'InputReceipt', description: 'An input that has been saved.' });

const tag = 'Synced play';

/** For clients that run the rules themselves. */
export const SYNC_OPERATIONS = [
  stream({
    tag,
    summary: 'Follow the inputs of a tick game',
    description:
      'A snapshot, then each input once it has acted. Not for a game with secrets. A player whose WebSocket has been silent for 3 s is absent.',
    rest: 'GET /v1/games/{id}/inputs',
    graphql: 'subscription gameInputs',
    isLive: true,
    access: 'anyone',
    args: GAME_ID,
    output: Update,
    event: 'update',
    using: Placement,
    run: (placement, call, sink) => placement.follow(requestOf(call), sink),
  }),
  operation({
    tag,
    summary: 'Send an input to a tick game',
    description:
      'Its tick may be up to 2 s ahead, or 250 ms in a ranked game. It starts a paused game as a move does. It is `TOO_LATE` if its tick has passed and the game is paused, or if that was 2 s ago.',
    rest: 'POST /v1/games/{id}/inputs',
    graphql: 'mutation sendInput',
    isLive: true,
    access: 'player',
    args: GAME_ID,
    input: Input,
    output: Receipt,
    takesIdempotencyKey: false,
    // An input that overtook another would void it.
    keepsOrder: true,
    using: SendInput,
    run: (send, call) =>
      send.invoke({ ...call.input, ...requestOf(call), caller: call.caller, synced: true }),
  }),
];
