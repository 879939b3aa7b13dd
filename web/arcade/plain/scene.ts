import type { Drawing, DrawingTools, Moment as DrawnMoment } from 'gridcade/client';
import type { KindInfo, Moment, Scene } from '../cabinet.js';
import { h } from '../dom.js';
import type { KeySource } from '../realtime/inputs.js';
import { onThisClock } from '../shell/server-time.js';
import { isFree, nameOf } from '../together/seats.js';
import { BoardGrid } from './board.js';
import { importDrawing } from './drawing-module.js';
import { listenToHeldKeys, listenToStick } from './held-inputs.js';
import { Readout } from './readout.js';

export type Input = Record<string, unknown>;

const EVENTS_IN_LOG = 200;

interface Options {
  readonly backdrop?: boolean;
  readonly keySource?: KeySource;
  /** Is told what a drawing threw. */
  readonly onFault?: (error: unknown) => void;
}

/** Shows a kind with its studio's drawing or, if it has none that works, as a grid and a readout. */
export class PlainScene implements Scene {
  readonly element = h('div', { className: 'plain-scene' });
  readonly keySource: KeySource;
  /** False while a drawing is shown that has controls of its own. Undefined until that is known. */
  wantsButtons: boolean | undefined;
  /** Undefined for a spectator, and in a replay. */
  private player: Pick<DrawingTools, 'move' | 'hold'> | undefined;
  private onRedrawn: (() => void) | undefined;
  private drawing: Drawing | undefined;
  private moment: Moment | undefined;
  private log: Moment['events'] = [];
  private isDisposed = false;
  private readonly drawingsListeners = new AbortController();

  constructor(
    private readonly kindInfo: KindInfo,
    private readonly options: Options,
  ) {
    this.keySource = options.keySource ?? window;
    if (kindInfo.drawing === null) this.drawPlainly();
    else this.load().catch((error: unknown) => this.fallBack(error));
  }

  show(moment: Moment): void {
    const earlier = moment.jump ? (moment.past ?? []) : this.log;
    if (this.kindInfo.pace === 'turn') this.log = [...earlier, ...moment.events].slice(-EVENTS_IN_LOG);
    this.moment = moment;
    this.draw(moment);
  }

  /** Lets the drawing make moves. `onRedrawn` is called now, and whenever another drawing takes over. */
  playWith(player: Pick<DrawingTools, 'move' | 'hold'>, onRedrawn: () => void): void {
    this.player = player;
    this.onRedrawn = onRedrawn;
    this.redraw();
  }

  dispose(): void {
    this.isDisposed = true;
    this.putDrawingAway();
  }

  private draw(moment: Moment): void {
    const { drawing, log } = this;
    // A replay's moments have the inputs that were open then, which nobody can make now.
    const closed = !this.player && { legalInputs: [], legalLabels: [] };
    const timer = moment.timer && {
      ...moment.timer,
      endsAt: new Date(onThisClock(moment.timer.endsAt)).toISOString(),
    };
    const names = moment.seats.map((seat) =>
      isFree(seat) && moment.status === 'waiting' ? 'A free seat' : nameOf(seat),
    );
    const shown = {
      ...moment,
      ...closed,
      canPlay: !closed,
      timer,
      names,
      log,
    } as DrawnMoment;
    new Promise((resolve) => resolve(drawing?.show(shown))).catch(
      (error: unknown) => drawing === this.drawing && this.fallBack(error),
    );
  }

  private async load(): Promise<void> {
    const { default: draw, buttons = true } = await importDrawing(this.kindInfo);
    if (this.isDisposed) return;
    if (typeof draw !== 'function') throw new Error('Its default export is not a function.');
    const element = h('div');
    element.style.cssText = 'position: absolute; inset: 0; container-type: size';
    // A shadow root keeps the drawing's styles and the arcade's apart.
    const host = h('div', { className: 'plain-drawing' });
    host.attachShadow({ mode: 'open' }).append(element);
    this.element.replaceChildren(host);
    const drawing = draw(element, this.tools()) as Partial<Drawing> | null;
    if (typeof drawing?.show !== 'function') throw new Error('It did not return an object with show.');
    this.drawing = drawing as Drawing;
    this.wantsButtons = buttons;
    this.redraw();
  }

  private tools(): DrawingTools {
    const { signal } = this.drawingsListeners;
    return {
      move: (input) => this.player?.move(input),
      hold: (input) => this.player?.hold(input),
      keys: (listener) => {
        // A picture in the menu or a replay must leave the keys to the page.
        listenToHeldKeys(this.keySource, () => this.player !== undefined, listener, signal);
      },
      stick: (element, listener) => listenToStick(element, listener, signal),
    };
  }

  private fallBack(error: unknown): void {
    if (this.isDisposed) return;
    console.warn(`The drawing of ${this.kindInfo.kind} failed.`, error);
    this.options.onFault?.(error);
    this.putDrawingAway();
    this.drawPlainly();
    const words = `This game’s own drawing failed, so it is drawn plainly. ${error instanceof Error ? error.message : String(error)}`;
    if (!this.options.backdrop)
      this.element.prepend(h('p', { className: 'plain-fault', role: 'alert' }, words));
  }

  private drawPlainly(): void {
    const [board, readout] = [new BoardGrid(), new Readout(this.kindInfo.schemas.view)];
    this.element.replaceChildren(h('div', { className: 'plain-parts' }, board.element, readout.element));
    this.drawing = {
      show(moment) {
        board.show(moment.board);
        readout.show(moment);
      },
    };
    this.wantsButtons = true;
    this.redraw();
  }

  private redraw(): void {
    if (this.moment) this.draw({ ...this.moment, events: [], jump: true });
    this.onRedrawn?.();
  }

  private putDrawingAway(): void {
    const { drawing } = this;
    this.drawing = undefined;
    this.drawingsListeners.abort();
    try {
      drawing?.dispose?.();
    } catch (error) {
      console.warn(`The drawing of ${this.kindInfo.kind} failed.`, error);
    }
  }
}
