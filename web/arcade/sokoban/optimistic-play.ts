import type { Api, SokobanGame } from 'gridcade/client';
import type { SokobanMove } from 'gridcade/engine';
import { MoveHistory, type Walk } from './move-history.js';
import { Outbox, readGame, savedOf, type Write } from './outbox.js';
import type { Position } from './position.js';
import { startOf } from './start.js';

/** Plays ahead of the server: a move is applied to the local history at once, and queued in the outbox. */
export class OptimisticPlay {
  /** Called with the positions that lead to the current one, whenever that or the outbox changes. */
  onChange: ((route: readonly Position[]) => void) | undefined;
  isWaitingForRedo = false;
  /** Positions before the current one that have not been shown yet. */
  private passed: Position[] = [];

  private constructor(
    private readonly api: Api,
    readonly history: MoveHistory,
    readonly outbox: Outbox,
  ) {
    outbox.onChange = () => this.follow();
    this.follow();
  }

  /** Goes on from the game's unsaved moves, if it has any. */
  static async open(api: Api, known: SokobanGame): Promise<OptimisticPlay> {
    const unsaved = Outbox.resume(api).find(({ gameId }) => gameId === known.id);
    const { game, lurd } = await readGame(api, known);
    const outbox = unsaved ?? new Outbox(api, game.id, savedOf(game, lurd));
    outbox.notice(game.revision);
    return new OptimisticPlay(api, new MoveHistory(startOf(game, lurd)), outbox);
  }

  /** Whether the server has confirmed the solution. */
  get isSolved(): boolean {
    return this.outbox.isEmpty && this.outbox.saved.isSolved;
  }

  get canRedo(): boolean {
    return this.history.canRedo || (this.outbox.isEmpty && this.outbox.saved.canRedo);
  }

  /** Returns false if there is no way to make the move. */
  play(move: SokobanMove): boolean {
    if (this.isWaitingForRedo) return true;
    const walk = this.history.play(move);
    if (walk) this.record('steps', walk);
    return walk !== undefined;
  }

  undo(moveCount: number): void {
    if (!this.isWaitingForRedo) this.record('undo', { lurd: this.history.undo(moveCount), route: [] });
  }

  restart(): void {
    if (!this.isWaitingForRedo)
      this.record('restart', { lurd: this.history.undo(this.history.moves.length), route: [] });
  }

  async redo(): Promise<void> {
    if (this.isWaitingForRedo) return;
    const walk = this.history.canRedo && this.history.redo();
    if (walk) this.record('redo', walk);
    else await this.redoOnServer();
  }

  /** Only the server knows the steps that were undone on an earlier visit. */
  private async redoOnServer(): Promise<void> {
    this.isWaitingForRedo = true;
    try {
      const { game } = await this.api.redoSokoban({ id: this.outbox.gameId });
      this.outbox.notice(game.revision);
      await this.outbox.settled();
    } finally {
      this.isWaitingForRedo = false;
    }
  }

  private record(type: Write['type'], { lurd, route }: Walk): void {
    if (!lurd) return;
    this.passed = route.slice(0, -1);
    this.outbox.add({ type, lurd });
  }

  private follow(): void {
    const { history, outbox } = this;
    if (history.lurd !== outbox.lurd) history.replaceWith(outbox.lurd);
    this.onChange?.([...this.passed.splice(0), history.position]);
  }
}
