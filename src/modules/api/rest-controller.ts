import { Controller, Inject, Req, RequestMapping, RequestMethod, Res, type Type } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { EventStreamSink } from '../streaming/event-stream-sink.js';
import { Gate, type RawCall } from './gate.js';
import type { Operation } from './operation.js';

export type RestController = Type & { readonly operation: Operation };

type Request = FastifyRequest<{ Params: Record<string, string>; Querystring: Record<string, unknown> }>;

export function restController(operation: Operation): RestController {
  @Controller()
  class OperationController {
    static readonly operation = operation;

    constructor(
      private readonly gate: Gate,
      @Inject(operation.using) private readonly service: unknown,
    ) {}

    @RequestMapping({
      method: RequestMethod[operation.method],
      path: operation.path.replace(/{(\w+)}/g, ':$1'),
    })
    async handle(@Req() request: Request, @Res() reply: FastifyReply): Promise<void> {
      const call = rawCall(request);
      if (operation.type === 'subscription') return this.stream(call, new EventStreamSink(reply));
      const answer = await this.gate.pass(operation, this.service, call);
      void reply.status(operation.status).send(operation.status === 204 ? undefined : answer);
    }

    private async stream(call: RawCall, sink: EventStreamSink): Promise<void> {
      await sink.open(() => this.gate.pass(operation, this.service, { ...call, sink }));
    }
  }
  return OperationController;
}

function rawCall({ headers, params, query, body }: Request): RawCall {
  return {
    authorization: headers.authorization,
    args: { ...query, ...params },
    argsFromUrl: true,
    input: body,
    idempotencyKey: headers['idempotency-key'],
  };
}
