import type { Sight } from '../../src/cli/dev/protocol.js';
import type { KindInfo, Moment, View } from '../arcade/cabinet.js';
import { h } from '../arcade/dom.js';
import { plainControls, type Played } from '../arcade/plain/controls.js';
import { type Input, PlainScene } from '../arcade/plain/scene.js';
import { fail, say } from '../arcade/shell/notices.js';
import { button } from '../arcade/shell/widgets.js';
import type { Send } from './connection.js';

/** The game as one seat or the spectator has it in the arcade. It takes the keys while it has the focus. */
export class Pane implements Played, View {
  readonly element: HTMLElement;
  readonly connection = 'live';
  status: Played['status'] = 'waiting';
  toMove: Played['toMove'] = [];
  legalInputs: Played['legalInputs'] = [];
  legalLabels: Played['legalLabels'] = [];

  private readonly scene: PlainScene;
  private readonly controls: View | undefined;
  private readonly standing = h('span', { className: 'standing' });
  private readonly bot = h('input', { type: 'checkbox' });
  private readonly leave: HTMLButtonElement;
  private readonly frames = new EventTarget();
  private hadBot = false;
  private held: Input | undefined;

  /** `send` reaches the game at once, and `sendLate` as late as this seat's link is slow. */
  constructor(
    private readonly kindInfo: KindInfo,
    readonly mySeat: number | null,
    send: Send,
    private readonly sendLate: Send,
    onDrawingFault: (error: unknown) => void,
  ) {
    const name = mySeat === null ? 'Spectator' : `Player ${mySeat}`;
    const seat = mySeat ?? 0;
    this.element = h('section', { className: 'pane', ariaLabel: name, tabIndex: 0 });
    this.scene = new PlainScene(kindInfo, { keySource: this.element, onFault: onDrawingFault });
    this.controls = mySeat === null ? undefined : plainControls(kindInfo, { fail, say }, this, this.scene);
    this.bot.onchange = () => send({ type: 'bot', seat, isOn: this.bot.checked }).catch(fail);
    this.leave = button('Leave', () => send({ type: 'leave', seat }));
    const hasTools = mySeat !== null;
    this.element.append(
      h(
        'header',
        {},
        h('h2', {}, name),
        this.standing,
        hasTools && kindInfo.hasBot && h('label', {}, this.bot, 'Bot'),
        hasTools && kindInfo.seats.max > 1 && this.leave,
      ),
      this.scene.element,
      this.controls?.element ?? '',
    );
    // A clicked button would keep the focus, and with it Space and Enter.
    this.element.addEventListener('click', (event) => {
      const [target] = event.composedPath();
      const isButton = target instanceof Element && target.closest('button, [type=checkbox]');
      if (isButton && event.detail > 0) this.element.focus({ preventScroll: true });
    });
  }

  show(sight: Sight): void {
    const moment = sight as unknown as Moment;
    ({
      status: this.status,
      toMove: this.toMove,
      legalInputs: this.legalInputs,
      legalLabels: this.legalLabels,
    } = moment);
    const mine = sight.seats[this.mySeat ?? -1];
    const isToMove = mine !== undefined && sight.toMove.includes(mine.seat);
    const words = mine
      ? [
          mine.left && 'left',
          mine.outcome,
          isToMove && 'to move',
          mine.score !== null && `score ${mine.score}`,
        ]
      : [sight.status];
    this.standing.textContent = words.filter(Boolean).join(' · ');
    this.element.classList.toggle('to-move', isToMove);
    // A frame that was already on its way must not undo a click.
    if (mine && mine.bot !== this.hadBot) this.bot.checked = this.hadBot = mine.bot;
    this.bot.disabled = mine?.left ?? false;
    this.leave.disabled = sight.status !== 'playing' || !mine || mine.left || mine.outcome !== null;
    this.scene.show(moment);
    this.frames.dispatchEvent(new Event('frame'));
  }

  move(input: Input, isHeld = false): Promise<unknown> {
    return this.sendLate({ type: 'move', seat: this.mySeat ?? 0, input, isHeld });
  }

  hold(input: Input): void {
    const isWaiting = this.held !== undefined;
    this.held = input;
    if (isWaiting) return;
    setTimeout(
      () => {
        if (this.held && this.status === 'playing') this.move(this.held, true).catch(fail);
        this.held = undefined;
      },
      500 / (this.kindInfo.ticksPerSecond ?? 1),
    );
  }

  on(name: string, listener: () => void): () => void {
    this.frames.addEventListener(name, listener);
    return () => this.frames.removeEventListener(name, listener);
  }

  dispose(): void {
    this.controls?.dispose();
    this.scene.dispose();
  }
}
