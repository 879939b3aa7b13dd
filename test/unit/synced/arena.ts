import { afterEach, jest } from '@jest/globals';
import { SeededRandom } from '../../../src/domain/games/common/seeded-random.js';
import { GridcadeError } from '../../../src/sdk/client/errors.js';
import { Live } from '../../../src/sdk/client/live-game.js';
import { settle } from '../../support/fake-timers.js';
import { FaultyMachine } from '../runtime/faulty-machine.js';
import { bootTables } from '../runtime/table-server.js';
import { Wire } from './wire.js';

const DIRECTIONS = ['up', 'down', 'left', 'right'];

afterEach(() => void jest.restoreAllMocks());

/** The real client and the real runtime, with a slow network between them, all on one fake clock. */
export class Arena {
  readonly random: SeededRandom;
  readonly faults: string[] = [];
  private readonly machine: FaultyMachine;
  readonly timers: FaultyMachine['timers'];
  private frozenUntilMs = 0;
  private readonly visitors: Visitor[] = [];
  private ids = 0;
  private server: ReturnType<typeof bootTables>;

  constructor(
    readonly rules: any,
    seed = 1,
  ) {
    this.random = SeededRandom.seeded(seed);
    // The client's retries have jitter, which would make each run of a seed another story.
    const jitter = SeededRandom.seeded(seed);
    jest.spyOn(Math, 'random').mockImplementation(() => jitter.pick(1000) / 1000);
    this.machine = new FaultyMachine(this.random);
    this.timers = this.machine.timers;
    this.server = this.boot();
    for (const id of ['ann', 'bob', 'cy'])
      void this.machine.storage.players.add({ id, name: id, tokenHash: '', createdAt: 0 });
  }

  async create(options = {}, setup = {}) {
    const { create, rulesOf, host } = this.server;
    await this.wait(host.start());
    const request = { ...this.requestOf('ann'), visibility: 'public' as const, ...options };
    return (await this.wait(create.fromSetup(request, rulesOf(this.rules.kind), setup))).id;
  }

  join(gameId: string, playerId: string) {
    return this.wait(this.server.join.invoke({ ...this.requestOf(playerId), gameId }));
  }

  pause(gameId: string) {
    return this.wait(this.server.pause.invoke({ ...this.requestOf('ann'), gameId, paused: true }));
  }

  read(gameId: string, playerId = 'ann'): Promise<any> {
    return this.wait(this.server.read.invoke({ ...this.requestOf(playerId), gameId }));
  }

  /** `pace` is how fast the client's clock runs. */
  async watch(gameId: string, playerId = 'ann', { pace = 1, rules = this.rules } = {}) {
    const wire = new Wire(this.timers, this.random, {
      follow: (id, sink) => this.server.games.follow({ ...this.requestOf(playerId), gameId: id }, sink),
      send: (id, input) =>
        this.server.sendInput
          .invoke({ ...input, ...this.requestOf(playerId), gameId: id, synced: true })
          .catch(({ code, message }) => Promise.reject(new GridcadeError(code, message))),
    });
    const visitor = new Visitor(await this.read(gameId, playerId), rules, wire, this.timers, pace);
    this.visitors.push(visitor);
    // The client loads this now, in real time, so the clock must not move meanwhile.
    await settle().then(() => import('../../../src/sdk/client/synced/index.js'));
    await this.until(() => visitor.game.connection === 'live');
    return visitor;
  }

  /** Each of the players presses a key about four times a second, until the game is over. */
  async play(ms: number, ...players: Visitor[]) {
    const endMs = this.timers.elapsed() + ms;
    while (this.timers.elapsed() < endMs && players.some(({ game }) => game.connection !== 'closed')) {
      for (const player of players) {
        if (player.game.connection === 'live') player.press(DIRECTIONS[this.random.pick(4)]);
        await this.timers.advance((50 + this.random.pick(400)) / players.length);
      }
    }
  }

  /** As kill -9, and a new process. */
  crash() {
    this.server.process.kill();
    this.server = this.boot();
    for (const { wire } of this.visitors) wire.break();
  }

  /** As a long pause for garbage collection: the server's timers wait, and so do messages both ways. */
  freeze(ms: number) {
    this.frozenUntilMs = Math.max(this.frozenUntilMs, this.timers.elapsed() + ms);
    for (const { wire } of this.visitors) wire.stall(ms);
  }

  async until(isSo: () => boolean) {
    for (const endMs = this.timers.elapsed() + 20_000; !isSo(); await settle()) {
      if (this.timers.elapsed() > endMs) throw new Error(`It never came to be that ${String(isSo)}`);
      await this.timers.advance(2);
    }
  }

  private async wait<T>(answer: Promise<T>) {
    let isAnswered = false;
    answer.finally(() => (isAnswered = true)).catch(() => undefined);
    await this.until(() => isAnswered);
    return answer;
  }

  private requestOf(id: string) {
    return { caller: { id, name: id }, job: this.server.ann().job };
  }

  private boot() {
    const reporter = { fault: (message: string) => void this.faults.push(message) };
    const { timers } = this;
    const after = (ms: number, callback: () => void) => {
      let cancel = timers.after(ms, () => {
        const waitMs = this.frozenUntilMs - timers.elapsed();
        if (waitMs > 0) cancel = timers.after(waitMs, callback);
        else callback();
      });
      return () => cancel();
    };
    const freezable = Object.create(this.machine, {
      timers: { value: Object.create(timers, { after: { value: after } }) },
    });
    return bootTables(freezable, 100, reporter, () => `game-${this.ids++}`, [this.rules]);
  }
}

/** Somebody at a screen, and all that they saw. */
export class Visitor {
  readonly game: Live<any>;
  readonly ticks: number[] = [];
  readonly events: any[] = [];
  readonly connections: string[] = [];
  /** The tick on which each key was shown to act, and what the server made of it. */
  readonly keys: { shownAt: number; actedAt?: number | null; refusal?: string }[] = [];
  corrections = 0;
  /** As in a hidden tab, where timers fire once a second. */
  isHidden = false;

  constructor(
    view: any,
    rules: any,
    readonly wire: Wire,
    clock: Arena['timers'],
    pace: number,
  ) {
    const timers = {
      elapsed: () => clock.elapsed() * pace,
      after: (ms: number, callback: () => void) =>
        clock.after(Math.max(ms / pace, this.isHidden ? 1000 : 0), callback),
    };
    const line: any = { socket: wire, retries: 6, kinds: { invalidate() {} } };
    this.game = new Live(view, line, { rules, timers });
    this.game.on('frame', ({ tick, events }: any) => {
      this.ticks.push(tick);
      this.events.push(...events);
    });
    this.game.on('connection', (state) => this.connections.push(state));
    this.game.on('correction', () => this.corrections++);
  }

  press(direction: string) {
    const shownAt = Math.max(this.game.tick!, this.keys.at(-1)?.shownAt ?? 0) + 1;
    const key: Visitor['keys'][number] = { shownAt };
    this.keys.push(key);
    this.game.move({ direction }).then(
      ({ appliedAtTick }: any) => (key.actedAt = appliedAtTick),
      ({ code }) => (key.refusal = code ?? 'CLOSED'),
    );
  }
}

/** Of the keys that the server took, the share that acted on the tick where they were shown. */
export function shareOnTime(keys: Visitor['keys']) {
  const taken = keys.filter(({ actedAt }) => actedAt !== undefined);
  return taken.filter(({ shownAt, actedAt }) => actedAt === shownAt).length / taken.length;
}
