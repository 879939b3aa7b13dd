import { isIP } from 'node:net';
import { checkServerIdentity, type ConnectionOptions } from 'node:tls';
import {
  AuthorizationError,
  connect,
  type NatsConnection,
  NoRespondersError,
  RequestError,
  type TlsOptions,
} from '@nats-io/transport-node';
import { type ErrorCode, type FieldError, GridcadeError } from '../../domain/common/errors.js';
import { Broadcasts, type Topics } from '../../runtime/broadcasts.js';
import type { Scheduler } from '../../runtime/jobs/scheduler.js';
import type { Reporter } from '../../runtime/reporter.js';
import type { Cancel } from '../../runtime/timers.js';
import { OperatorError } from '../operator-error.js';
import { decodeCredential } from '../url-credential.js';
import { Codec } from './codec.js';

const REQUEST_TIMEOUT_MS = 10_000;

/** A GridcadeError on its way between nodes. */
export interface SerializedError {
  readonly code: ErrorCode;
  readonly message: string;
  readonly errors: readonly FieldError[];
}

export function serializeError({ code, message, errors }: GridcadeError): SerializedError {
  return { code, message, errors };
}

export function deserializeError({ code, message, errors }: SerializedError): GridcadeError {
  return new GridcadeError(code, message, errors);
}

/** The request was certainly not carried out, so it may be sent again, wherever it now belongs. */
export class NotHandled extends Error {}

type Reply = { result: unknown } | { error: SerializedError } | { notHandled: true };

/** JSON over core NATS, which delivers a message once or not at all. */
export class Bus extends Broadcasts {
  readonly hasListeners = true;
  /** Infinity while the connection is lost. */
  connectedSinceMs = -Infinity;
  private readonly codec: Codec;
  /** The last message on its way to each subject, which a later one must not overtake. */
  private readonly outgoing = new Map<string, Promise<void>>();

  private constructor(
    private readonly nats: NatsConnection,
    private readonly scheduler: Scheduler,
    private readonly reporter: Reporter,
  ) {
    super();
    this.codec = new Codec(nats, scheduler);
    void this.followStatus();
  }

  static async open(urls: string, scheduler: Scheduler, reporter: Reporter): Promise<Bus> {
    const servers = urls.split(',').map((url) => new URL(url));
    const [user, pass] = [servers[0]?.username, servers[0]?.password].map((it) =>
      it ? decodeCredential(it) : undefined,
    );
    try {
      const nats = await connect({
        servers: servers.map(({ host }) => host),
        tls: servers[0]?.protocol === 'tls:' ? tlsOptionsFor(servers) : undefined,
        ...(pass ? { user, pass } : { token: user }),
        noEcho: true,
        maxReconnectAttempts: -1,
        // Or it would give up for good at the second refusal, as while a server's accounts are being changed.
        ignoreAuthErrorAbort: true,
        reconnectTimeWait: 250,
        pingInterval: 5000,
      });
      return new Bus(nats, scheduler, reporter);
    } catch (error) {
      throw new OperatorError(`Cannot reach NATS at ${servers[0]?.host ?? ''}: ${(error as Error).message}`);
    }
  }

  get connected(): boolean {
    return this.connectedSinceMs !== Infinity;
  }

  /** How many messages this node has sent. */
  get sent(): number {
    return this.nats.stats().outMsgs;
  }

  send<Topic extends keyof Topics>(topic: Topic, message: Topics[Topic]): void {
    this.publish(`gridcade.all.${topic}`, message);
  }

  on<Topic extends keyof Topics>(topic: Topic, listener: (message: Topics[Topic]) => void): void {
    this.subscribe(`gridcade.all.${topic}`, listener);
  }

  /** Never throws: to a listener, a message that could not be sent is the same as one that was lost. */
  publish(subject: string, message: unknown): void {
    this.publishInOrder(subject, this.codec.encode(message));
  }

  /** The listener gets messages in the order in which they came, however long each takes to decode. */
  subscribe(subject: string, listener: (message: never) => void): Cancel {
    let listening = true;
    let previous = Promise.resolve();
    const unsubscribe = this.listen(subject, (data) => {
      previous = previous
        .then(() => listening && this.codec.decode(data))
        .then((message) => {
          if (listening) listener(message as never);
        })
        .catch((error: unknown) => this.reporter.fault('A message could not be handled', error));
    });
    return () => {
      listening = false;
      unsubscribe();
    };
  }

  /** Throws NotHandled, the other node's error, LIMIT_EXCEEDED, or UNAVAILABLE if the outcome is unknown. */
  async request(subject: string, message: unknown, timeout = REQUEST_TIMEOUT_MS): Promise<unknown> {
    const request = await this.codec.encode(message);
    if (!this.connected) throw new NotHandled();
    const { data } = await this.nats.request(subject, request, { timeout }).catch((error: unknown) => {
      throw isNoResponders(error) ? new NotHandled() : noReply();
    });
    const reply = (await this.codec.decode(data).catch(() => Promise.reject(noReply()))) as Reply;
    if ('notHandled' in reply) throw new NotHandled();
    if ('error' in reply) throw deserializeError(reply.error);
    return reply.result;
  }

  /** Returns true only if NATS says that nobody subscribes. Any subscriber gets the message. */
  async hasNoSubscriber(subject: string, message: unknown, timeout: number): Promise<boolean> {
    const request = await this.codec.encode(message);
    return this.nats.request(subject, request, { timeout }).then(() => false, isNoResponders);
  }

  respond(subject: string, handle: (message: never) => Promise<unknown>): Cancel {
    return this.listen(subject, (data, replyTo) => {
      const refuse = (error: unknown): void => this.publish(replyTo, this.replyFor(error));
      const reply = (result: unknown): void => {
        const encoded = this.codec
          .encode({ result })
          .catch((error: unknown) => this.codec.encode(this.replyFor(error)));
        this.publishInOrder(replyTo, encoded);
      };
      this.codec
        .decode(data)
        .then((message) => handle(message as never))
        .then(reply, refuse);
    });
  }

  /** Resolves once NATS has processed what was sent and subscribed to so far. */
  async flush(): Promise<void> {
    await Promise.all(this.outgoing.values());
    if (this.connected) await this.nats.flush().catch(() => undefined);
  }

  async close(): Promise<void> {
    await this.flush();
    await this.nats.close();
  }

  private publishInOrder(subject: string, encoded: Promise<Uint8Array>): void {
    const sent = Promise.allSettled([this.outgoing.get(subject), encoded])
      .then(async () => {
        if (!this.nats.isClosed()) this.nats.publish(subject, await encoded);
      })
      .catch((error: unknown) => this.reporter.fault('A message could not be sent', error))
      .then(() => {
        if (this.outgoing.get(subject) === sent) this.outgoing.delete(subject);
      });
    this.outgoing.set(subject, sent);
  }

  private listen(subject: string, listener: (data: Uint8Array, replyTo: string) => void): Cancel {
    const subscription = this.nats.subscribe(subject, {
      callback: (error, message) =>
        error
          ? this.reporter.fault('A message could not be handled', error)
          : listener(message.data, message.reply ?? ''),
    });
    return () => subscription.unsubscribe();
  }

  private replyFor(error: unknown): Reply {
    if (error instanceof NotHandled) return { notHandled: true };
    if (error instanceof GridcadeError) return { error: serializeError(error) };
    this.reporter.fault('A request from another node failed', error);
    return { error: { code: 'UNAVAILABLE', message: 'The node that runs this game failed.', errors: [] } };
  }

  private async followStatus(): Promise<void> {
    let refused = false;
    for await (const status of this.nats.status()) {
      if (status.type === 'disconnect') this.connectedSinceMs = Infinity;
      if (status.type === 'error' && status.error instanceof AuthorizationError && !refused) {
        refused = true;
        this.reporter.fault('NATS refuses the credentials of this node, which keeps trying', status.error);
      }
      if (status.type === 'reconnect')
        [this.connectedSinceMs, refused] = [this.scheduler.timers.elapsed(), false];
    }
  }
}

function isNoResponders(error: unknown): boolean {
  return error instanceof NoRespondersError || (error instanceof RequestError && error.isNoResponders());
}

export function noReply(): GridcadeError {
  return new GridcadeError(
    'UNAVAILABLE',
    'The node that runs this game did not respond. Try again, with the same idempotency key if it was a write.',
  );
}

/**
 * The library gives TLS no name for a server that is listed by its IP address, and Node then expects "localhost". Nor
 * does it say which server it has reached, so a certificate for any of the listed addresses is taken.
 */
function tlsOptionsFor(servers: readonly URL[]): TlsOptions {
  const addresses = servers.map(({ hostname }) => hostname.replace(/^\[|\]$/g, '')).filter(isIP);
  const options: ConnectionOptions = {
    host: addresses[0],
    checkServerIdentity: (name, certificate) =>
      checkServerIdentity(
        (isIP(name) && addresses.find((it) => !checkServerIdentity(it, certificate))) || name,
        certificate,
      ),
  };
  // It passes them on to Node, although its type names only a few.
  return options as TlsOptions;
}
