import { GridcadeError } from '../../domain/common/errors.js';
import { type GameRequest, OPERATOR } from '../../domain/features/playing/access.js';
import { ReadGame } from '../../domain/features/playing/read-game.js';
import type { Rulebook } from '../../domain/game/engine/rulebook.js';
import { isOver } from '../../domain/game/game-record.js';
import type { GameView } from '../../domain/game/views/projection.js';
import type { LiveGames } from '../../runtime/games/live-games.js';
import { type GameUseCase, Placement } from '../../runtime/games/placement.js';
import type { Jobs } from '../../runtime/jobs/jobs.js';
import type { FrameSink, StreamSink, UpdateSink } from '../../runtime/streams/stream-sink.js';
import type { Cancel, Timers } from '../../runtime/timers.js';
import { noReply, NotHandled } from './bus.js';
import { FailureDetector, PING } from './failure-detector.js';
import { LinkSender, receiveLink } from './stream-link.js';
import type { Membership } from './membership.js';
import { type LeaseHolder, subjectOf } from './node-lease.js';
import { Owners } from './owners.js';
import { Relay } from './relay.js';
import { type JobContext, RemoteJobs } from './remote-jobs.js';

/** Long enough for a handover. After a crash the caller is told to come back rather than kept waiting. */
const FIND_OWNER_MS = 2000;
const RETRY_MS = 50;
const STREAM_TIMEOUT_MS = 2000;
const SWEEP_MS = 250;
const HANDOVERS = 'gridcade.all.handover';

/** What one node asks of another: to run a use case, or to stream frames or inputs to a subject. */
type Command =
  | { readonly type: 'invoke'; readonly useCase: string }
  | { readonly type: 'watch'; readonly subject: string; readonly rate: number }
  | { readonly type: 'follow'; readonly subject: string };

interface Envelope {
  readonly command: Command;
  readonly request: Omit<GameRequest, 'job'>;
  readonly context: JobContext;
}

/** Any node takes any request. PostgreSQL says which node runs the game, and NATS carries the request there. */
export class Cluster extends Placement implements LeaseHolder {
  private readonly owners: Owners;
  private readonly remoteJobs: RemoteJobs;
  private readonly useCases = new Map<string, GameUseCase>();
  private readonly relays = new Map<string, Relay>();
  private readonly detector: FailureDetector;
  /** The streams that come from other nodes, each with the way to stop watching its node. */
  private readonly linked = new Map<StreamSink<never>, Cancel>();
  private stopResponding: Cancel | undefined;
  private cancelSweep: Cancel | undefined;

  constructor(
    private readonly membership: Membership,
    private readonly games: LiveGames,
    private readonly timers: Timers,
    private readonly rulebook: Rulebook,
    private readonly jobs: Jobs,
  ) {
    super();
    this.remoteJobs = new RemoteJobs(membership.bus, jobs);
    this.owners = new Owners(membership.registry, membership.lease, games, rulebook);
    this.detector = new FailureDetector(membership);
  }

  atOwner<UseCase extends GameUseCase>(name: string, useCase: UseCase): UseCase {
    this.useCases.set(name, useCase);
    return Object.assign(Object.create(useCase) as UseCase, {
      invoke: (request: GameRequest) => this.invoke(name, request),
    });
  }

  /** Spectators share a relay. Whoever has a seat, or may yet take one, has their own: the game's node must know them. */
  async watch(request: GameRequest, rate: number, sink: FrameSink): Promise<void> {
    const game = (await this.invoke(ReadGame.name, request)) as GameView;
    const { player, mySeat, revision, seats } = game;
    const hasOwnRelay = request.caller?.id === player.id || mySeat !== null || this.mayHaveRoom(game);
    const caller = hasOwnRelay || request.caller?.id === OPERATOR.id ? request.caller : undefined;
    const key = `${request.gameId} ${rate} ${caller?.id ?? ''}`;
    const upstream = (to: FrameSink): Promise<void> => this.attach({ ...request, caller }, rate, to);
    const relay = this.relays.get(key) ?? new Relay(this.timers, () => this.relays.delete(key));
    this.relays.set(key, relay);
    relay.add(sink, upstream, revision, hasOwnRelay && seats.length > 1);
  }

  /** A node cannot make a snapshot of another's game, so each follower has a link, and comes back if that breaks. */
  async follow(request: GameRequest, sink: UpdateSink): Promise<void> {
    const { lease, bus } = this.membership;
    let subject: string | undefined;
    await this.withOwner(request.gameId, (owner) => {
      this.trackLink(sink, owner);
      if (owner === lease.node && !subject) return this.games.follow(request, sink);
      subject ??= receiveLink(sink, bus, this.timers);
      return this.forward(owner, { type: 'follow', subject }, request, STREAM_TIMEOUT_MS);
    });
  }

  async start(): Promise<void> {
    const { registry, lease, bus } = this.membership;
    await registry.pauseOwnerless();
    await lease.begin(this);
    bus.subscribe(HANDOVERS, () => void this.sweep());
    void this.sweep();
  }

  checkReady(): void {
    this.games.checkNotStopped();
    const { lease, bus } = this.membership;
    if (!lease.holds() || !bus.connected)
      throw new GridcadeError('UNAVAILABLE', 'This node has lost PostgreSQL or NATS.');
  }

  async stop(): Promise<void> {
    const { lease, bus } = this.membership;
    await this.games.stop('keep playing');
    this.cancelSweep?.();
    // If this fails the lease runs out instead, and the games come back paused.
    await lease.handOver().catch(() => undefined);
    bus.publish(HANDOVERS, lease.node);
    this.games.endStreams();
  }

  endStreams(): void {
    const error = new GridcadeError('UNAVAILABLE', 'The server is shutting down.');
    for (const relay of this.relays.values()) relay.close(error);
    for (const sink of this.linked.keys()) sink.end(error);
  }

  async leaseBegins(node: string): Promise<void> {
    this.stopResponding?.();
    this.stopResponding = this.membership.bus.respond(
      subjectOf(node),
      async (message: Envelope | typeof PING) => {
        if (message === PING) return null;
        const { command, request, context } = message;
        return this.remoteJobs.receive(context, (job) => this.serve(command, { ...request, job }));
      },
    );
    await this.membership.bus.flush();
  }

  leaseExpired(): void {
    this.stopResponding?.();
    this.games.abandon();
  }

  /** A view does not name its rules' version, so any version that takes late joins counts. */
  private mayHaveRoom({ kind, status, ranked, seats }: GameView): boolean {
    if (status === 'waiting') return true;
    if (ranked || isOver(status)) return false;
    return this.rulebook
      .versionsOf(kind)
      .some((rules) => rules.definition.onJoin && seats.length < rules.seats.max);
  }

  private invoke(useCase: string, request: GameRequest): Promise<unknown> {
    const command: Command = { type: 'invoke', useCase };
    return this.withOwner(request.gameId, async (owner) => {
      if (owner === this.membership.lease.node) return this.serve(command, request);
      const result = await this.forward(owner, command, request);
      if (useCase === ReadGame.name) await this.owners.checkKindIsServed(result as GameView);
      return result;
    });
  }

  private async attach(request: GameRequest, rate: number, sink: FrameSink): Promise<void> {
    const { lease, bus } = this.membership;
    this.owners.forget(request.gameId);
    const owner = await this.owners.of(request.gameId);
    if (owner === lease.node) return this.games.watch(request, rate, sink);
    this.trackLink(sink, owner);
    const subject = receiveLink(sink, bus, this.timers);
    await this.forward(owner, { type: 'watch', subject, rate }, request, STREAM_TIMEOUT_MS);
  }

  /** Gives up when the owner dies: its games go on elsewhere, where the caller's turn clock is running again. */
  private forward(
    owner: string,
    command: Command,
    { job, ...request }: GameRequest,
    timeoutMs?: number,
  ): Promise<unknown> {
    return this.remoteJobs.send(job, (context) => {
      const envelope: Envelope = { command, request, context };
      return new Promise((resolve, reject) => {
        const unwatch = this.detector.watch(owner, () => reject(noReply()));
        this.membership.bus
          .request(subjectOf(owner), envelope, timeoutMs)
          .finally(unwatch)
          .then(resolve, reject);
      });
    });
  }

  /** The node's death ends the stream sooner than its missing heartbeats would. */
  private trackLink(sink: StreamSink<never>, node: string): void {
    const unwatch = this.detector.watch(node, () =>
      sink.end(new GridcadeError('UNAVAILABLE', 'The node that ran this game is gone.')),
    );
    this.linked.get(sink)?.();
    this.linked.set(sink, unwatch);
    void sink.ended.then(unwatch).then(() => this.linked.delete(sink));
  }

  /** Tries again only where the request was certainly not carried out, so it needs no key of its own. */
  private async withOwner(gameId: string, send: (owner: string) => Promise<unknown>): Promise<unknown> {
    const deadlineMs = this.timers.elapsed() + FIND_OWNER_MS;
    for (;;) {
      try {
        return await send(await this.owners.of(gameId));
      } catch (error) {
        if (!(error instanceof NotHandled)) throw error;
        this.owners.forget(gameId);
        if (this.timers.elapsed() > deadlineMs)
          throw new GridcadeError('UNAVAILABLE', 'This game is moving to another node.');
        await new Promise<void>((resolve) => this.timers.after(RETRY_MS, resolve));
      }
    }
  }

  private async serve(command: Command, request: GameRequest): Promise<unknown> {
    const { lease } = this.membership;
    const owner = await this.owners.of(request.gameId);
    if (owner !== lease.node || !lease.holds() || !this.games.isOpen) throw new NotHandled();
    switch (command.type) {
      case 'watch':
        return this.games.watch(request, command.rate, this.linkTo(command.subject, request));
      case 'follow':
        return this.games.follow(request, this.linkTo(command.subject, request));
      case 'invoke': {
        const useCase = this.useCases.get(command.useCase);
        if (!useCase) throw new Error(`There is no use case named ${command.useCase}`);
        return useCase.invoke(request);
      }
    }
  }

  /** The viewer's own node charges for the stream. Spectators share a link, so theirs take turns as the game. */
  private linkTo(subject: string, { caller, gameId }: GameRequest): LinkSender {
    const job = this.jobs.open({ playerId: caller?.id ?? gameId });
    return new LinkSender(subject, this.membership.bus, job, this.timers);
  }

  private async sweep(): Promise<void> {
    this.cancelSweep?.();
    // The lease reports a database that is down, so this need not.
    const more = this.membership.lease.holds() && (await this.takeOver().catch(() => false));
    this.cancelSweep?.();
    if (this.games.isOpen) this.cancelSweep = this.timers.after(more ? 0 : SWEEP_MS, () => void this.sweep());
  }

  private async takeOver(): Promise<boolean> {
    await this.detector.check();
    return this.owners.adoptOrphans();
  }
}
