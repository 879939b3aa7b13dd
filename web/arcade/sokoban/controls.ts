import type { Direction, LiveGame, SokobanBest, SokobanGame } from 'gridcade/client';
import type { Arcade, View } from '../cabinet.js';
import { h } from '../dom.js';
import { playEffect } from '../sound/index.js';
import { Keeper } from './keeper.js';
import { type Action, listenToKeys } from './keys.js';
import { playLevelAfter } from './levels.js';
import { type Line, routeBetween } from './line.js';
import { Notice } from './notice.js';
import { listenToPointer } from './pointer.js';
import { type Room, roomOf } from './room.js';
import { firstPush, hasPush, movedBoxes, type Push, type Standing, walkTo } from './rules.js';
import type { SokobanScene } from './scene.js';
import { isAmong, type Square } from './squares.js';
import { effort, levelName } from './words.js';

/** Turns keys, taps and buttons into play, and tells the player how it stands. */
export class Controls implements View {
  readonly element: HTMLElement;
  private readonly room: Room;
  private readonly keeper: Keeper;
  private readonly notice = new Notice();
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
  private isLeaving = false;

  constructor(
    private readonly arcade: Arcade,
    private readonly game: SokobanGame,
    live: LiveGame<'sokoban'>,
    private readonly scene: SokobanScene,
  ) {
    const { signal } = this.closing;
    const buttons = h('div', { className: 'sokoban-buttons' }, ...Object.values(this.buttons));
    this.element = h('div', { className: 'sokoban-controls' }, buttons, this.notice.element);
    this.buttons.hint.hidden = game.ranked;
    this.room = roomOf(game.board);
    this.keeper = new Keeper(arcade.gridcade.api, this.room, game, {
      changed: (line, before) => this.show(line, before),
      refused: () => this.refuse('That box cannot be pushed there.'),
      failed: (error) => arcade.fail(error),
    });

    scene.lead(this.room, this.standing);
    scene.panel.name(levelName(game.setup));
    this.enableButtons();
    this.tellStanding();
    listenToKeys(this, signal);
    listenToPointer(scene, this, signal);
    const stopNoticing = live.on('frame', ({ revision, events }) => {
      const { x, y } = events.find(({ type }) => type === 'deadlocked') ?? {};
      if (typeof x === 'number' && typeof y === 'number') scene.marks.stuck = { x, y };
      this.keeper.notice(revision);
    });
    signal.addEventListener('abort', stopNoticing);
    // Undo needs the steps of earlier visits.
    if (game.state.canUndo) this.keeper.order({ type: 'refresh' });
    // The level's collection may have been deleted, and play goes on without a best.
    this.readBest().catch(() => undefined);
  }

  dispose(): void {
    this.closing.abort();
    this.search?.abort();
  }

  hasBox(square: Square): boolean {
    return isAmong(square, this.standing.boxes);
  }

  hasFloor(square: Square): boolean {
    return isAmong(square, this.room.floor);
  }

  step(direction: Direction): void {
    this.scene.marks.chosen = undefined;
    if (!this.keeper.order({ type: 'steps', lurd: direction.charAt(0) })) this.scene.face(direction);
  }

  walk(to: Square): void {
    const lurd = walkTo(this.room, this.standing, to);
    if (lurd === undefined) this.refuse('There is no way to walk there.');
    else this.keeper.order({ type: 'steps', lurd });
  }

  push(from: Square, to: Square): void {
    if (!this.standing.solved) this.keeper.order({ type: 'push', from, to });
  }

  act(action: Action): void {
    if (!this.allows(action)) return;
    const { signal } = this.closing;
    const fail = (error: unknown): void => {
      if (!signal.aborted) this.arcade.fail(error);
    };
    if (action === 'hint') this.hint().catch(fail);
    else if (action === 'next') this.playNext().catch(fail);
    else this.keeper.order({ type: action });
  }

  private get standing(): Standing {
    return this.keeper.line.standing;
  }

  private allows(action: Action): boolean {
    const { solved, moves } = this.standing;
    if (action === 'next') return solved && !this.isLeaving;
    if (action === 'hint') return !solved && !this.game.ranked;
    if (solved && this.game.ranked) return false;
    return action === 'redo' ? this.keeper.line.canRedo : moves > 0;
  }

  private show(line: Line, before: Line): void {
    if (this.closing.signal.aborted) return;
    const [now, then] = [line.standing, before.standing];
    this.scene.follow(routeBetween(this.room, before, line));
    this.enableButtons();
    const hasPushed = movedBoxes(now, then).length > 0;
    if (hasPushed) {
      this.search?.abort();
      Object.assign(this.scene.marks, { hint: undefined, chosen: undefined });
    }
    if (now.deadlocked && !then.deadlocked) playEffect('deadlocked');
    if (then.deadlocked && !now.deadlocked) this.scene.marks.stuck = undefined;
    if (hasPushed || now.deadlocked !== then.deadlocked) this.tellStanding();
  }

  private enableButtons(): void {
    // Not `disabled`, which would drop the keyboard's focus.
    for (const [action, button] of Object.entries(this.buttons)) {
      button.ariaDisabled = String(!this.allows(action as Action));
    }
  }

  private tellStanding(): void {
    const { standing } = this;
    if (standing.solved) {
      const isRecord = this.best && (standing.moves < this.best.moves || standing.pushes < this.best.pushes);
      const next = this.button('next', 'Next level', 'N');
      next.className = 'primary';
      this.notice.show('good', `Solved in ${effort(standing)}.${isRecord ? ' A new best!' : ''}`, next);
      next.focus({ preventScroll: true });
      this.keepBest(standing);
    } else if (standing.deadlocked) {
      this.warn('A box is stuck for good.');
    } else {
      this.notice.clear();
    }
  }

  private warn(message: string): void {
    const undoPush = (): void => {
      const { done } = this.keeper.line;
      done.slice(done.findLastIndex(hasPush)).forEach(() => this.act('undo'));
    };
    const offer = this.standing.pushes > 0 && h('button', { onclick: undoPush }, 'Take back the push');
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
      await this.keeper.settled();
      const from = this.standing;
      const { result, lurd } = await this.arcade.gridcade.api.hintSokoban({ id: this.game.id }, { signal });
      const push = firstPush(this.room, from, lurd ?? '');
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
    const place = ` It is in row ${push.box.y + 1}, column ${push.box.x + 1}.`;
    const forScreenReaders = h('span', { className: 'visually-hidden' }, place);
    this.notice.show('plain', `Push the marked box ${push.direction}.`, forScreenReaders);
    playEffect('hint');
  }

  private async playNext(): Promise<void> {
    this.isLeaving = true;
    try {
      await this.keeper.settled();
      await playLevelAfter(this.arcade, this.game);
    } finally {
      this.isLeaving = false;
    }
  }

  private async readBest(): Promise<void> {
    const { collection: id, number } = this.game.setup;
    if (id === null || number === null) return;
    const { myBest } = await this.arcade.gridcade.api.sokobanCollectionLevel({ id, number });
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
