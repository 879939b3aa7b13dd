import type { Direction, LiveGame, SokobanBest, SokobanGame } from 'gridcade/client';
import type { Arcade, View } from '../cabinet.js';
import { copyResult } from '../daily/copy-result.js';
import { h } from '../dom.js';
import { copyText } from '../shell/copy-text.js';
import { SLOW_CALL } from '../shell/timeouts.js';
import { playEffect } from '../sound/index.js';
import { OptimisticPlay } from './optimistic-play.js';
import { type Action, listenToKeys } from './keys.js';
import { collectionOf, playLevelAfter } from './levels.js';
import { Notice } from './notice.js';
import { listenToPointer } from './pointer.js';
import { type Room, roomOf } from './room.js';
import type { SokobanScene } from './scene.js';
import { isAmong, type Square } from './squares.js';
import { movedBoxes, type Push, type Position } from './position.js';
import { PATIENCE_MS, UnsavedNotice } from './unsaved-notice.js';
import { effort } from './words.js';

export async function openControls(
  arcade: Arcade,
  game: SokobanGame,
  live: LiveGame<'sokoban'>,
  scene: SokobanScene,
): Promise<View> {
  let revision = game.revision;
  const stopNoting = live.on('frame', (frame) => (revision = frame.revision));
  const optimistic = await OptimisticPlay.open(arcade.gridcade.api, game).finally(stopNoting);
  optimistic.outbox.notice(revision);
  return new Controls(arcade, game, live, scene, optimistic);
}

/** Turns keys, taps and buttons into moves, and shows the player the game's status. */
class Controls implements View {
  readonly element: HTMLElement;
  private readonly room: Room;
  private readonly unsaved: UnsavedNotice;
  private readonly notice = new Notice();
  private readonly waiting = new Notice();
  private readonly closing = new AbortController();
  private readonly buttons = {
    undo: this.button('undo', 'Undo', 'Z'),
    redo: this.button('redo', 'Redo', 'Y'),
    restart: this.button('restart', 'Restart', 'R'),
    hint: this.button('hint', 'Hint', 'H'),
  };
  /** The search for a hint, which holds only while the boxes stay where they are. */
  private search: AbortController | undefined;
  private best: SokobanBest | null = null;
  private position: Position;
  private isSolved: boolean;
  private isLeaving = false;
  private hasCollection: boolean;

  constructor(
    private readonly arcade: Arcade,
    private readonly game: SokobanGame,
    live: LiveGame<'sokoban'>,
    private readonly scene: SokobanScene,
    private readonly optimistic: OptimisticPlay,
  ) {
    const { signal } = this.closing;
    const buttons = h('div', { className: 'sokoban-buttons' }, ...Object.values(this.buttons));
    this.unsaved = new UnsavedNotice(arcade, game, optimistic, signal);
    const notices = h(
      'div',
      { className: 'sokoban-notices' },
      this.unsaved.element,
      this.waiting.element,
      this.notice.element,
    );
    this.element = h('div', { className: 'sokoban-controls' }, buttons, notices);
    this.buttons.hint.hidden = game.ranked;
    this.hasCollection = game.setup.collection !== null;
    this.room = roomOf(game.board);
    this.position = optimistic.history.position;
    this.isSolved = optimistic.isSolved;
    optimistic.onChange = (route) => this.show(route);

    scene.lead(this.room, this.position);
    this.enableButtons();
    this.tellStanding();
    listenToKeys(this, signal);
    listenToPointer(scene, this, signal);
    const stopNoticing = live.on('frame', ({ revision }) => optimistic.outbox.notice(revision));
    signal.addEventListener('abort', stopNoticing);
    // If this fails, play goes on without a best.
    this.readLevel().catch(() => undefined);
  }

  dispose(): void {
    this.optimistic.onChange = undefined;
    this.closing.abort();
    this.search?.abort();
  }

  hasBox(square: Square): boolean {
    return isAmong(square, this.position.boxes);
  }

  hasFloor(square: Square): boolean {
    return isAmong(square, this.room.floor);
  }

  step(direction: Direction): void {
    this.scene.marks.chosen = undefined;
    if (!this.optimistic.play({ lurd: direction.charAt(0) })) this.scene.face(direction);
  }

  walk(walkTo: Square): void {
    if (!this.position.solved && !this.optimistic.play({ walkTo }))
      this.refuse('There is no way to walk there.');
  }

  push(from: Square, to: Square): void {
    if (!this.position.solved && !this.optimistic.play({ push: { from, to } }))
      this.refuse('That box cannot be pushed there.');
  }

  act(action: Action): void {
    if (!this.allows(action) || this.optimistic.isWaitingForRedo) return;
    this.perform(action).catch((error: unknown) => {
      if (!this.closing.signal.aborted) this.arcade.fail(error);
    });
  }

  private async perform(action: Action): Promise<void> {
    const { optimistic, isSolved } = this;
    const { lurd, moves } = optimistic.history;
    switch (action) {
      case 'undo':
        if (isSolved) return this.tryAgainFrom(moves.slice(0, -1).join('').length);
        optimistic.undo(1);
        return;
      case 'restart':
        if (isSolved) return this.tryAgainFrom(0);
        optimistic.restart();
        return;
      case 'redo':
        return this.waitFor(optimistic.redo());
      case 'hint':
        return this.hint();
      case 'copy':
        if (this.game.daily) return copyResult(this.arcade, this.game);
        return copyText('Solution', lurd, 'The solution is copied, in LURD notation.');
      case 'next':
        return this.leave(() => playLevelAfter(this.arcade, this.game));
    }
  }

  private allows(action: Action): boolean {
    const { solved, moves } = this.position;
    if (this.isLeaving) return false;
    if (action === 'next') return this.isSolved && !this.game.daily;
    if (action === 'copy') return this.isSolved;
    if (action === 'hint') return !solved && !this.game.ranked;
    if (action === 'redo') return !solved && this.optimistic.canRedo;
    // A solution is not taken back on its way to the server.
    return solved ? this.isSolved && !this.game.ranked : moves > 0;
  }

  private show(route: readonly Position[]): void {
    const { history, isSolved } = this.optimistic;
    const [now, then, wasSolved] = [history.position, this.position, this.isSolved];
    [this.position, this.isSolved] = [now, isSolved];
    this.scene.follow(route);
    this.scene.marks.stuck = now.deadlocked ? history.stuck : undefined;
    this.enableButtons();
    this.unsaved.update();
    const hasPushed = movedBoxes(now, then).length > 0;
    if (hasPushed) {
      this.search?.abort();
      Object.assign(this.scene.marks, { hint: undefined, chosen: undefined });
    }
    if (now.deadlocked && !then.deadlocked) playEffect('deadlocked');
    if (isSolved && !wasSolved) playEffect('cleared');
    if (hasPushed || isSolved !== wasSolved) this.tellStanding();
  }

  private enableButtons(): void {
    // Not `disabled`, which would drop the keyboard's focus.
    for (const [action, button] of Object.entries(this.buttons)) {
      button.ariaDisabled = String(!this.allows(action as Action));
    }
  }

  private tellStanding(): void {
    const { position } = this;
    if (this.isSolved) {
      const isRecord = this.best && (position.moves < this.best.moves || position.pushes < this.best.pushes);
      const [first, second] = this.game.daily
        ? [this.button('copy', 'Copy result', 'C')]
        : [
            this.button('next', this.hasCollection ? 'Next level' : 'Choose a level', 'N'),
            this.button('copy', 'Copy solution', 'C'),
          ];
      first.className = 'primary';
      const message = `Solved in ${effort(position)}.${isRecord ? ' A new best!' : ''}`;
      this.notice.show('good', message, first, second);
      first.focus({ preventScroll: true });
      this.keepBest(position);
    } else if (position.deadlocked) {
      this.warn('A box is stuck for good.');
    } else {
      this.notice.clear();
    }
  }

  private warn(message: string): void {
    const undoPush = (): void => {
      const { moves } = this.optimistic.history;
      this.optimistic.undo(moves.length - moves.findLastIndex((lurd) => /[LURD]/.test(lurd)));
    };
    const offer = this.position.pushes > 0 && h('button', { onclick: undoPush }, 'Take back the push');
    this.notice.show('bad', message, offer);
  }

  private refuse(message: string): void {
    playEffect('blocked');
    this.arcade.say(message);
  }

  private async hint(): Promise<void> {
    this.search?.abort();
    const { signal } = (this.search = new AbortController());
    this.notice.show('plain', 'Looking for a way…');
    try {
      const { outbox, history } = this.optimistic;
      await outbox.settled();
      if (!outbox.isEmpty) throw new Error('There is no hint until your moves are saved.');
      const firstPushOf = history.pushFinder();
      const { result, lurd } = await this.arcade.gridcade.api.hintSokoban(
        { id: this.game.id },
        { ...SLOW_CALL, signal },
      );
      const push = firstPushOf(lurd ?? '');
      if (push) this.pointOut(push);
      else if (result === 'unsolvable') this.warn('The level cannot be solved from here.');
      else this.notice.show('plain', 'The solver gave up: this one is too hard for it.');
    } catch (error) {
      if (signal.aborted) return;
      this.tellStanding();
      throw error;
    }
  }

  private pointOut(push: Push): void {
    this.scene.marks.hint = push;
    this.scene.camera.reveal(push.box);
    const place = ` It is in row ${push.box.y + 1}, column ${push.box.x + 1}.`;
    const forScreenReaders = h('span', { className: 'visually-hidden' }, place);
    this.notice.show('plain', `Push the marked box ${push.direction}.`, forScreenReaders);
    playEffect('hint');
  }

  /** Forks the game, since a move in this one would replace its solution. */
  private tryAgainFrom(at: number): Promise<void> {
    return this.leave(async () => {
      this.arcade.play(await this.arcade.gridcade.api.forkSokobanGame({ id: this.game.id, input: { at } }));
      this.arcade.say('This is a new try. Your solution stays in your saved games.');
    });
  }

  private async leave(go: () => Promise<void>): Promise<void> {
    this.isLeaving = true;
    try {
      await this.waitFor(go());
    } finally {
      this.isLeaving = false;
    }
  }

  /** Tells the player if an action that needs the server takes a while. */
  private async waitFor(action: Promise<void>): Promise<void> {
    const timer = setTimeout(() => this.waiting.show('plain', 'Waiting for the server…'), PATIENCE_MS);
    try {
      await action;
    } finally {
      clearTimeout(timer);
      this.waiting.clear();
    }
  }

  private async readLevel(): Promise<void> {
    const { api } = this.arcade.gridcade;
    const { setup } = this.game;
    const collection = await collectionOf(api, setup);
    if (!collection || setup.number === null) {
      this.hasCollection = false;
      if (this.isSolved) this.tellStanding();
      return;
    }
    const { myBest } = await api.sokobanCollectionLevel({ id: collection.id, number: setup.number });
    if (myBest) this.keepBest(myBest);
  }

  private keepBest(result: SokobanBest): void {
    const { moves, pushes } = this.best ?? result;
    this.best = { moves: Math.min(moves, result.moves), pushes: Math.min(pushes, result.pushes) };
    this.scene.panel.showBest(this.best);
  }

  private button(action: Action, label: string, key: string): HTMLButtonElement {
    const properties = { ariaKeyShortcuts: key, onclick: () => this.act(action) };
    return h('button', properties, label, h('kbd', { ariaHidden: 'true' }, key));
  }
}
