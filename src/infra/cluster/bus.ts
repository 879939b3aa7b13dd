import { gunzipSync, gzipSync } from 'node:zlib';
import { connect, type NatsConnection, NoRespondersError, RequestError } from '@nats-io/transport-node';
import { type ErrorCode, type FieldError, GridcadeError } from '../../domain/model/errors.js';
import { Broadcasts, type Topics } from '../../runtime/broadcasts.js';
import type { Reporter } from '../../runtime/reporter.js';
import type { Cancel } from '../../runtime/timers.js';
import { OperatorError } from '../operator-error.js';

/** NATS takes 1 MB a message by default, and a long move's events can be more. */
const COMPRESS_ABOVE_BYTES = 64 * 1024;
const GZIP_MAGIC = 0x1f;
const REQUEST_MS = 10_000;

/** A GridcadeError on its way between nodes. */
export interface Refusal {
  readonly code: ErrorCode;
  readonly message: string;
  readonly errors: readonly FieldError[];
}

export function refusalOf({ code, message, errors }: GridcadeError): Refusal {
  return { code, message, errors };
}

export function errorOf({ code, message, errors }: Refusal): GridcadeError {
  return new GridcadeError(code, message, errors);
}

/** The request was certainly not carried out, so it may be sent again, wherever it now belongs. */
export class NotThere extends Error {}

type Reply = { answer: unknown } | { refusal: Refusal } | { notThere: true };

/** JSON over core NATS, which delivers a message once or not at all. */
export class Bus extends Broadcasts {
  readonly hasListeners = true;
  connected = true;
  private readonly onReconnect: ((message: undefined) => void)[] = [];

  private constructor(
    private readonly nats: NatsConnection,
    private readonly reporter: Reporter,
  ) {
    super();
    void this.followStatus();
  }

  static async open(urls: string, reporter: Reporter): Promise<Bus> {
    const servers = urls.split(',').map((url) => new URL(url));
    const [user, pass] = [servers[0]?.username, servers[0]?.password].map((it) =>
      it ? decodeURIComponent(it) : undefined,
    );
    try {
      const nats = await connect({
        servers: servers.map(({ host }) => host),
        tls: servers[0]?.protocol === 'tls:' ? {} : undefined,
        ...(pass ? { user, pass } : { token: user }),
        noEcho: true,
        maxReconnectAttempts: -1,
        reconnectTimeWait: 250,
        pingInterval: 5000,
      });
      return new Bus(nats, reporter);
    } catch (error) {
      throw new OperatorError(`Cannot reach NATS at ${servers[0]?.host ?? ''}: ${(error as Error).message}`);
    }
  }

  /** How many messages this node has sent. */
  get sent(): number {
    return this.nats.stats().outMsgs;
  }

  send<Topic extends keyof Topics>(topic: Topic, message: Topics[Topic]): void {
    this.publish(`gridcade.all.${topic}`, message);
  }

  on<Topic extends keyof Topics>(topic: Topic, listener: (message: Topics[Topic]) => void): void {
    if (topic === 'reconnected') this.onReconnect.push(listener as (message: undefined) => void);
    else this.subscribe(`gridcade.all.${topic}`, listener);
  }

  /** Never throws: to a listener, a message that could not be sent is one more that was lost. */
  publish(subject: string, message: unknown): void {
    try {
      if (!this.nats.isClosed()) this.nats.publish(subject, encode(message));
    } catch (error) {
      this.reporter.fault('A message could not be sent', error);
    }
  }

  subscribe(subject: string, listener: (message: never, replyTo: string) => void): Cancel {
    const subscription = this.nats.subscribe(subject, {
      callback: (error, { data, reply = '' }) => {
        try {
          if (error) throw error;
          listener(decode(data) as never, reply);
        } catch (fault) {
          this.reporter.fault('A message could not be handled', fault);
        }
      },
    });
    return () => subscription.unsubscribe();
  }

  /** Throws NotThere, the other node's refusal, or UNAVAILABLE if the outcome is unknown. */
  async request(subject: string, message: unknown, timeout = REQUEST_MS): Promise<unknown> {
    if (!this.connected) throw new NotThere();
    const { data } = await this.nats
      .request(subject, encode(message), { timeout })
      .catch((error: unknown) => {
        if (error instanceof NoRespondersError || (error instanceof RequestError && error.isNoResponders()))
          throw new NotThere();
        throw new GridcadeError(
          'UNAVAILABLE',
          'The node that runs this game did not answer. Retry; a write, with the same idempotency key.',
        );
      });
    const reply = decode(data) as Reply;
    if ('notThere' in reply) throw new NotThere();
    if ('refusal' in reply) throw errorOf(reply.refusal);
    return reply.answer;
  }

  answer(subject: string, handle: (message: never) => Promise<unknown>): Cancel {
    return this.subscribe(subject, (message, replyTo) => {
      void handle(message)
        .then(
          (answer): Reply => ({ answer }),
          (error: unknown) => this.replyFor(error),
        )
        .then((reply) => this.publish(replyTo, reply));
    });
  }

  /** Resolves once NATS has taken in what was sent and subscribed to so far. */
  async flush(): Promise<void> {
    if (this.connected) await this.nats.flush().catch(() => undefined);
  }

  async close(): Promise<void> {
    await this.flush();
    await this.nats.close();
  }

  private replyFor(error: unknown): Reply {
    if (error instanceof NotThere) return { notThere: true };
    if (error instanceof GridcadeError) return { refusal: refusalOf(error) };
    this.reporter.fault('A request from another node failed', error);
    return { refusal: { code: 'UNAVAILABLE', message: 'The node that runs this game failed.', errors: [] } };
  }

  private async followStatus(): Promise<void> {
    for await (const { type } of this.nats.status()) {
      if (type === 'disconnect') this.connected = false;
      if (type !== 'reconnect') continue;
      this.connected = true;
      for (const listener of this.onReconnect) listener(undefined);
    }
  }
}

function encode(message: unknown): Uint8Array {
  const bytes = Buffer.from(JSON.stringify(message));
  return bytes.length > COMPRESS_ABOVE_BYTES ? gzipSync(bytes, { level: 1 }) : bytes;
}

function decode(data: Uint8Array): unknown {
  const bytes =
    data[0] === GZIP_MAGIC ? gunzipSync(data) : Buffer.from(data.buffer, data.byteOffset, data.length);
  return JSON.parse(bytes.toString());
}
