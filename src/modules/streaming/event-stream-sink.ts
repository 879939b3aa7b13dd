import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyReply } from 'fastify';
import { isHeavy } from '../../domain/common/weight.js';
import type { BilledJob } from '../../runtime/jobs/jobs.js';
import { writeJson } from '../../runtime/jobs/json.js';
import { isFrame, type Message } from '../../runtime/streams/stream-sink.js';
import { problemOf, type Problems } from '../api/problem.js';
import { Sink } from './sink.js';

/** A heartbeat keeps proxies from closing a quiet stream, and reveals a dead connection. */
const HEARTBEAT_MS = 15_000;

/** The id of `complete`. `EventSource` always reconnects, sends it back, and is stopped by a 204. */
const LAST_ID = 'end';
const COMPLETE = `event: complete\ndata: {}\nid: ${LAST_ID}\n\n`;

function event(name: string, data: unknown): string {
  return `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;
}

function nameOf(message: Message): string {
  return isFrame(message) ? 'frame' : 'update';
}

/** A frame goes to its viewers one after another, so remembering the last is enough to encode each once. */
let last: { frame: Message; text: string } | undefined;

/** Server-sent events. The response begins with the first frame, so a refusal is still an ordinary error. */
export class EventStreamSink extends Sink {
  private heartbeat: NodeJS.Timeout | undefined;
  private readonly hasCompletedBefore: boolean;

  constructor(
    private readonly reply: FastifyReply,
    job: BilledJob,
    problems: Problems,
  ) {
    super(reply.raw, job, problems);
    this.hasCompletedBefore = reply.request.headers['last-event-id'] === LAST_ID;
    if (reply.raw.closed) this.end();
    reply.raw.once('close', () => this.end());
  }

  override async open(start: () => Promise<unknown>): Promise<void> {
    await super.open(start);
    void this.ended.then(() => this.finish());
  }

  override send(frame: Message): boolean {
    if (this.hasCompletedBefore || this.reply.request.method === 'HEAD') this.end();
    else this.begin();
    return super.send(frame);
  }

  protected isHeavy(frame: Message): boolean {
    return isHeavy(frame);
  }

  protected writeLight(frame: Message): number {
    if (last?.frame !== frame) last = { frame, text: event(nameOf(frame), frame) };
    this.reply.raw.write(last.text);
    return last.text.length;
  }

  protected async writeHeavy(frame: Message): Promise<number> {
    const text = await writeJson(frame, this.job, [`event: ${nameOf(frame)}\ndata: `, '\n\n']);
    if (this.isWanted) this.reply.raw.write(text);
    return text.length;
  }

  private begin(): void {
    if (this.heartbeat) return;
    const response = this.reply.hijack().raw;
    response.writeHead(this.hasCompletedBefore ? 204 : 200, {
      ...(this.reply.getHeaders() as OutgoingHttpHeaders),
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
    });
    this.heartbeat = setInterval(() => response.writableNeedDrain || response.write(':\n\n'), HEARTBEAT_MS);
  }

  private finish(): void {
    this.begin();
    clearInterval(this.heartbeat);
    // Node leaves the body out of a 204, and of a response to HEAD.
    this.reply.raw.end(this.error ? event('error', problemOf(this.error)) : COMPLETE);
  }
}
