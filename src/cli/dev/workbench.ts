import { randomInt } from 'node:crypto';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import { at } from '../../domain/common/at.js';
import { GridcadeError, hasCode, invalidField } from '../../domain/common/errors.js';
import { check } from '../../domain/common/field-errors.js';
import type { Timers } from '../../runtime/timers.js';
import { asTest } from './as-test.js';
import { Bench, type BenchListener } from './bench.js';
import type { Build } from './build.js';
import { describeDrawingFault, describeFault } from './describe-fault.js';
import { Command, type Health, type Message, type Table } from './protocol.js';

/** A page that has fallen this far behind is cut off. It connects again, and gets the game as it is then. */
const MAX_UNSENT_BYTES = 16 * 1024 * 1024;
const Request = z.object({ id: z.int(), command: Command });

/** Serves the workbench's pages. All of them show the same game. */
export class Workbench {
  private readonly pages = new Set<WebSocket>();
  /** There is none while the game's setup needs a value that has no default. */
  private bench: Bench | undefined;
  private table: Table;
  private health: Health = { buildFault: null, playFault: null, check: { status: 'running', text: '' } };
  private readonly listener: BenchListener = {
    onSights: (sights) => this.send({ type: 'sights', sights }),
    onInspection: (inspection) => this.send({ type: 'inspection', inspection }),
    onFault: (error) => this.report({ playFault: describeFault(error) }),
  };

  /** `onOtherPosition` is called when rules that failed on the game's log might now work. */
  constructor(
    private build: Build,
    private readonly timers: Timers,
    private readonly onOtherPosition: () => void,
  ) {
    const { kind, seats } = at(build.rulebook.latest, 0);
    this.table = { kind, seats: seats.min, seed: randomInt(1000), setup: {} };
  }

  /** Goes on under the rules of another build. If they fail, it throws, and nothing has changed. */
  load(build: Build): void {
    const rules = build.rulebook.versionsOf(this.table.kind)[0] ?? at(build.rulebook.latest, 0);
    const { min, max } = rules.seats;
    const seats = Math.min(max, Math.max(min, this.table.seats));
    const setup = rules.storedSetup.safeParse(this.table.setup).success ? this.table.setup : {};
    const table = { ...this.table, kind: rules.kind, seats, setup };
    if (!rules.storedSetup.safeParse(setup).success) this.seat(undefined);
    else if (this.bench && rules.kind === this.table.kind) this.bench.reload(rules, table);
    else this.seat(new Bench(rules, table, this.timers, this.listener));
    this.build = build;
    this.setTable(table);
  }

  report(change: Partial<Health>): void {
    this.health = { ...this.health, ...change };
    this.send({ type: 'health', health: this.health });
  }

  accept(page: WebSocket): void {
    this.pages.add(page);
    page.on('message', (data: Buffer) => page.send(JSON.stringify(this.reply(data.toString()))));
    page.on('error', () => undefined);
    page.on('close', () => {
      this.pages.delete(page);
      if (this.pages.size === 0) this.bench?.watch(false);
    });
    this.report({});
    this.showTable();
  }

  private reply(text: string): Message {
    let id = 0;
    try {
      const request = check(Request, JSON.parse(text));
      id = request.id;
      return { type: 'reply', id, result: this.obey(request.command) };
    } catch (error) {
      if (error instanceof GridcadeError && !hasCode(error, 'INTERNAL'))
        return { type: 'reply', id, error: error.message };
      this.listener.onFault(error);
      return { type: 'reply', id };
    }
  }

  /** Returns the text of a test, if that is what was asked for. */
  private obey(command: Command): string | undefined {
    const { bench, build } = this;
    if (command.type === 'start') this.start(command);
    else if (!bench) throw invalidField('setup', 'Fill it in, and start a game');
    else if (command.type === 'copyTest') return asTest(bench.current, build.exportOf(bench.current.rules));
    else this.steer(bench, command);
    return undefined;
  }

  private steer(bench: Bench, command: Exclude<Command, { type: 'start' | 'copyTest' }>): void {
    switch (command.type) {
      case 'move':
        return bench.move(command.seat, command.input, command.isHeld);
      case 'bot':
        return bench.handToBot(command.seat, command.isOn);
      case 'leave':
        return bench.play((game) => game.leave(command.seat));
      case 'join':
        return bench.play((game) => game.join());
      case 'fireTimer':
        return bench.play((game) => game.fireTimer());
      case 'run':
        return bench.run(command.isOn);
      case 'predict':
        return bench.predict(command.latencyMs);
      case 'goTo':
        bench.goTo(command.point);
        return this.onOtherPosition();
      case 'drawingFailed': {
        const code = this.build.drawings.get(this.table.kind);
        // The drawing of an earlier build may well fail on the views of this one.
        if (code && command.build === this.build.id)
          this.report({ playFault: describeDrawingFault(command.message, command.stack, code) });
      }
    }
  }

  private start({ kind, seats, seed, setup }: Table): void {
    const [rules] = this.build.rulebook.versionsOf(kind);
    if (!rules) throw invalidField('kind', 'No game of this kind is served');
    check(z.int().min(rules.seats.min).max(rules.seats.max), seats, ['seats']);
    const table = { kind, seats, seed, setup };
    this.seat(new Bench(rules, table, this.timers, this.listener));
    this.setTable(table);
    this.onOtherPosition();
  }

  private seat(bench: Bench | undefined): void {
    this.bench?.stop();
    this.bench = bench;
  }

  private setTable(table: Table): void {
    this.table = table;
    this.report({ playFault: null });
    this.showTable();
  }

  private showTable(): void {
    this.send({ type: 'table', build: this.build.id, table: this.table });
    this.bench?.watch(this.pages.size > 0);
  }

  private send(message: Message): void {
    const text = JSON.stringify(message);
    for (const page of this.pages) {
      if (page.bufferedAmount > MAX_UNSENT_BYTES) page.terminate();
      else page.send(text);
    }
  }
}
