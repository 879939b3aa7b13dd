import { z } from 'zod';
import { GridcadeError } from '../../domain/common/errors.js';
import { Stopped } from '../../domain/features/job.js';
import { type LiveCall, PING, SEND_INPUT, unpackInput } from '../../domain/game/views/live-messages.js';
import type { InputReceipt, SyncedInput } from '../../domain/game/views/sync.js';
import type { Jobs } from '../../runtime/jobs/jobs.js';
import type { Api } from '../api/api.js';
import type { Gate, RawCall } from '../api/gate.js';
import { writeResponse } from '../api/json-body.js';
import type { Operation } from '../api/operation.js';
import type { Problems } from '../api/problem.js';
import { SocketSink } from '../streaming/socket-sink.js';
import type { Inbox } from './inbox.js';
import { PatchEncoder } from './patch-encoder.js';
import type { Peer, Session } from './peer.js';

const POLICY_VIOLATION = 1008;

/** The gate checks what a call holds. */
const Message = z.union([
  z.object({
    call: z.string().max(100),
    args: z.custom<object>().optional(),
    input: z.unknown().optional(),
    idempotencyKey: z.string().optional(),
  }),
  z.object({ token: z.string() }),
  z.object({ cancel: z.int() }),
]);

export interface LiveServices {
  readonly api: Api;
  readonly gate: Gate;
  readonly inbox: Inbox;
  readonly jobs: Jobs;
  readonly problems: Problems;
}

/** Serves the live games of one gridcade/client. It runs the API's own operations, without the cost of GraphQL. */
export class LiveSession implements Session {
  private authorization: string | undefined;
  private calls = 0;
  /** The arguments of the last `sendInput`, which a packed input leaves out. */
  private inputArgs: object | undefined;

  constructor(
    private readonly peer: Peer,
    private readonly services: LiveServices,
  ) {}

  receive(content: unknown): Promise<void> | undefined {
    const given = typeof content === 'string' ? tryParse(content) : content;
    if (Array.isArray(given))
      return this.call({ call: SEND_INPUT, args: this.inputArgs, input: unpackInput(given) });
    const message = given === PING ? given : Message.safeParse(given).data;
    if (message === undefined) this.peer.close(POLICY_VIOLATION, 'This is not a message of gridcade/client.');
    else if (message === PING) this.peer.write(JSON.stringify(PING));
    else if ('token' in message) this.authorization = `Bearer ${message.token}`;
    else if ('cancel' in message) this.peer.endStream(message.cancel);
    else return this.call(message);
    return undefined;
  }

  private async call({ call: name, args = {}, input, idempotencyKey }: LiveCall): Promise<void> {
    const { peer, authorization } = this;
    const { api, jobs, problems } = this.services;
    const id = ++this.calls;
    if (name === SEND_INPUT) this.inputArgs = args;
    try {
      peer.checkMessage([]);
      const operation = api.liveOperation(name) ?? unknownOperation(name);
      const job = jobs.open(peer.handshake, peer.caller);
      const call = { authorization, job, args, argsFromUrl: false, input, idempotencyKey };
      await (operation.type === 'subscription'
        ? this.stream(id, operation, call)
        : this.reply(id, operation, call));
    } catch (error) {
      if (error instanceof Stopped && !peer.isOpen) return;
      peer.write(JSON.stringify([id, null, problems.explain(error, peer.handshake.requestId)]));
    }
  }

  private async reply(id: number, operation: Operation, call: RawCall): Promise<void> {
    const { peer } = this;
    const { gate, inbox } = this.services;
    peer.hasMoved ||= operation.type === 'mutation';
    const result = (await gate.pass(operation, call)) as Partial<InputReceipt>;
    // The game's stream brings the game.
    const json = await writeResponse([id, { ...result, game: undefined }], call.job);
    const isForeseen =
      operation.name === SEND_INPUT && result.appliedAtTick === (call.input as SyncedInput).atTick;
    if (isForeseen && inbox.isBusy) peer.writeWithNext(json.toString());
    else peer.write(json);
  }

  private async stream(id: number, operation: Operation, call: RawCall): Promise<void> {
    const { peer } = this;
    const { gate, problems } = this.services;
    const sink = peer.openStream(
      id,
      () => new SocketSink(peer, [`[${id},`, ']'], new PatchEncoder(), call.job, problems),
    );
    await sink.open(() => gate.pass(operation, { ...call, sink }));
    await sink.completion();
    peer.write(`[${id}]`);
  }
}

function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function unknownOperation(name: string): never {
  throw new GridcadeError('KIND_NOT_SERVED', `This server serves no kind that has ${name}.`);
}
