import { Controller, Req, RequestMapping, RequestMethod, Res, type Type } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { BilledJob } from '../../runtime/jobs/jobs.js';
import { EventStreamSink } from '../streaming/event-stream-sink.js';
import { fileIn, MAX_JSON_BYTES, MAX_UPLOAD_BYTES, MAX_WRAPPED_UPLOAD_BYTES } from './body.js';
import { Download } from './download.js';
import { Gate, type RawCall } from './gate.js';
import { HttpJobs } from './http-jobs.js';
import { readBody, writeResponse } from './json-body.js';
import { inUtf8 } from './json-file.js';
import type { Operation } from './operation.js';
import { Problems } from './problem.js';

type Request = FastifyRequest<{
  Params: Record<string, string>;
  Querystring: Record<string, unknown>;
  Body: Buffer | undefined;
}>;

const UPLOAD_LIMITS = { json: MAX_UPLOAD_BYTES, file: MAX_WRAPPED_UPLOAD_BYTES };

export function restController(operation: Operation): Type {
  const { method, path, status, upload, restOutput } = operation;

  @Controller()
  class OperationController {
    constructor(
      private readonly gate: Gate,
      private readonly jobs: HttpJobs,
      private readonly problems: Problems,
    ) {}

    @RequestMapping({ method: RequestMethod[method], path: path.replace(/{(\w+)}/g, ':$1') })
    @RouteConfig({ bodyLimit: upload ? UPLOAD_LIMITS[upload] : MAX_JSON_BYTES })
    async handle(@Req() request: Request, @Res() reply: FastifyReply): Promise<void> {
      const { headers, params, query, body } = request;
      const job = this.jobs.open(request);
      const call: RawCall = {
        authorization: headers.authorization,
        job,
        args: { ...query, ...params },
        argsFromUrl: true,
        idempotencyKey: unquoted(headers['idempotency-key']),
        ...(upload === 'file'
          ? { file: await fileIn(job, body, headers['content-type']) }
          : { input: await readBody(upload && body ? await job.run(inUtf8(body)) : body, job) }),
      };
      if (operation.type === 'subscription')
        return this.stream(call, new EventStreamSink(reply, job, this.problems));
      const output = await this.gate.pass(operation, call);
      if (output instanceof Download)
        output.send(reply, job, (error) => this.problems.explain(error, request.id));
      else await send(reply.status(status), status === 204 ? '' : (restOutput?.from(output) ?? output), job);
    }

    private async stream(call: RawCall, sink: EventStreamSink): Promise<void> {
      await sink.open(() => this.gate.pass(operation, { ...call, sink }));
    }
  }
  return OperationController;
}

/** An output that is a string is a file, and anything else JSON. */
async function send(reply: FastifyReply, output: unknown, job: BilledJob): Promise<void> {
  if (typeof output === 'string') {
    job.bill.addBytes(output.length);
    return void reply.send(output);
  }
  const json = await writeResponse(output, job);
  void reply.type('application/json; charset=utf-8').send(json);
}

/** The header's draft makes it a quoted string, as in RFC 8941. Most clients send it bare. */
function unquoted(header: unknown): unknown {
  const quoted = typeof header === 'string' ? /^"((?:[^"\\]|\\["\\])*)"$/.exec(header)?.[1] : undefined;
  return quoted?.replace(/\\(.)/g, '$1') ?? header;
}
