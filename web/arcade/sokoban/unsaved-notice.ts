import type { SokobanGame } from 'gridcade/client';
import type { Arcade } from '../cabinet.js';
import type { Child } from '../dom.js';
import { button } from '../shell/widgets.js';
import type { OptimisticPlay } from './optimistic-play.js';
import { Notice } from './notice.js';
import { Outbox, savedOf } from './outbox.js';
import { counted } from '../shell/counted.js';

/** A request that is answered sooner than this gets no notice. */
export const PATIENCE_MS = 700;

/** Reports moves that the server does not have, and asks what to do with those that it refuses. */
export class UnsavedNotice {
  private readonly notice = new Notice();
  readonly element = this.notice.element;
  private timer: number | undefined;
  private isOverdue: boolean;
  private shown = '';

  constructor(
    private readonly arcade: Arcade,
    private readonly game: SokobanGame,
    private readonly optimistic: OptimisticPlay,
    signal: AbortSignal,
  ) {
    this.isOverdue = !optimistic.outbox.isEmpty;
    signal.addEventListener('abort', () => clearTimeout(this.timer));
    this.update();
  }

  update(): void {
    const { isEmpty, obstacle } = this.optimistic.outbox;
    if (isEmpty) {
      clearTimeout(this.timer);
      [this.timer, this.isOverdue] = [undefined, false];
    } else {
      this.timer ??= window.setTimeout(() => {
        this.isOverdue = true;
        this.update();
      }, PATIENCE_MS);
    }
    const message = !isEmpty && (this.isOverdue || obstacle) ? this.message() : '';
    // An unchanged notice is left alone, so that its buttons keep the focus.
    if (message === this.shown) return;
    this.shown = message;
    if (!message) this.notice.clear();
    else if (obstacle) this.notice.show('bad', message, ...this.choices());
    else this.notice.show('plain', message);
  }

  private message(): string {
    const { obstacle, stepCount, isStored } = this.optimistic.outbox;
    if (obstacle?.type === 'conflict')
      return 'This game was played elsewhere, so your moves here are not saved.';
    if (obstacle) return `Your moves are not saved. ${obstacle.message}`;
    const fate = isStored
      ? 'Kept here until the server answers.'
      : 'Keep this page open until the server answers.';
    return `${counted(stepCount, 'move')} not saved yet. ${fate}`;
  }

  private choices(): Child[] {
    return [
      // A daily challenge has one attempt.
      !this.game.daily && button('Keep as a new game', () => this.keepApart(), 'primary'),
      button('Discard', () => this.optimistic.outbox.drop()),
    ];
  }

  private async keepApart(): Promise<void> {
    const { api } = this.arcade.gridcade;
    const { outbox } = this.optimistic;
    const { id, ranked, setup } = this.game;
    const level = { collection: setup.collection ?? undefined, number: setup.number ?? undefined };
    // A ranked game cannot be forked.
    const game = await (ranked
      ? api.createSokobanGame({ input: { level, ranked } })
      : api.forkSokobanGame({ id, input: { at: 0 } }));
    const { lurd } = outbox;
    if (lurd) new Outbox(api, game.id, savedOf(game, '')).add({ type: 'steps', lurd });
    await outbox.drop();
    this.arcade.play(game);
  }
}
