import type { Sight } from '../../src/cli/dev/protocol.js';
import type { KindInfo } from '../arcade/cabinet.js';
import { h } from '../arcade/dom.js';
import { fail, messageOf } from '../arcade/shell/notices.js';
import type { Send } from './connection.js';
import { Pane } from './pane.js';

/** Every seat and the spectator side by side, each at the end of a link that can be made slow. */
export class Panes {
  readonly element = h('div', { className: 'panes' });
  /** The latency of one way. */
  delayMs = 0;
  private panes: Pane[] = [];
  private build = '';
  private kindInfo: KindInfo | undefined;
  /** What has come since the last jump, for panes that are made later. */
  private sights: readonly Sight[] = [];
  /** Counts the jumps, since what was under way before one must not arrive after it. */
  private jumps = 0;

  constructor(private readonly send: Send) {}

  /** Holds back what comes next, until `draw` says how to show it. */
  suspend(): void {
    this.kindInfo = undefined;
    this.sights = [];
  }

  draw(kindInfo: KindInfo, build: string): void {
    this.build = build;
    this.kindInfo = kindInfo;
    this.layOut(kindInfo);
  }

  receive(sights: readonly Sight[]): void {
    const jumps = sights[0]?.jump ? ++this.jumps : this.jumps;
    if (sights[0]?.jump || this.delayMs === 0) this.show(sights);
    else setTimeout(() => jumps === this.jumps && this.show(sights), this.delayMs);
  }

  private show(sights: readonly Sight[]): void {
    const { kindInfo } = this;
    this.sights = sights.map((sight) =>
      withPast(
        sight,
        this.sights.find(({ mySeat }) => mySeat === sight.mySeat),
      ),
    );
    if (!kindInfo) return;
    if (sights.length !== this.panes.length) this.layOut(kindInfo);
    else for (const [index, sight] of sights.entries()) this.panes[index]?.show(sight);
  }

  private layOut(kindInfo: KindInfo): void {
    const focused = this.panes.findIndex(({ element }) => element.contains(document.activeElement));
    const sendLate: Send = async (command) => {
      if (this.delayMs > 0) await new Promise((resolve) => setTimeout(resolve, this.delayMs));
      return this.send(command);
    };
    const { build } = this;
    const onDrawingFault = (error: unknown): void => {
      const stack = error instanceof Error ? (error.stack ?? '') : '';
      this.send({ type: 'drawingFailed', build, message: messageOf(error), stack }).catch(fail);
    };
    for (const pane of this.panes) pane.dispose();
    this.panes = this.sights.map((sight) => {
      const pane = new Pane(kindInfo, sight.mySeat, this.send, sendLate, onDrawingFault);
      pane.show(sight);
      return pane;
    });
    const empty = h('p', { className: 'muted' }, 'Fill in the setup above, and start a new game.');
    this.element.replaceChildren(
      ...(this.panes.length > 0 ? this.panes.map(({ element }) => element) : [empty]),
    );
    this.panes[focused]?.element.focus();
  }
}

/** Returns a sight from which a new pane can start. Only a turn game has a log. */
function withPast(sight: Sight, earlier: Sight | undefined): Sight {
  const past = sight.jump || sight.tick !== null ? sight.past : [...(earlier?.past ?? []), ...sight.events];
  return { ...sight, jump: true, events: [], past };
}
