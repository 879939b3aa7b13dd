import { hasCode } from '../../../domain/common/errors.js';
import { type Rules, RulesFault } from '../../../domain/game/engine/rules.js';
import { OperatorError } from '../../../infra/operator-error.js';
import type { LocalGame, LocalView } from '../../../sdk/engine/local-game.js';
import { tryInput } from './actions.js';

const OUTCOME_REWARDS = { won: 1, drawn: 0, lost: -1 };
/** Bots that may always move again would otherwise keep a timer from ever running out. */
const BOT_ROUNDS_PER_TIMER = 20;

export interface MatchOptions {
  readonly seat: number;
  readonly playouts: number;
  readonly frameSkip: number;
}

/** A game in which the agent has one seat, and bots have the rest. Between calls it waits for the agent, or is over. */
export class Match {
  /** What the agent's seat sees. */
  seen: LocalView;
  wasRefused = false;
  /** How much of `worth` the agent has had as rewards. */
  private paid: number;

  constructor(
    readonly game: LocalGame,
    private readonly rules: Rules,
    private readonly options: MatchOptions,
  ) {
    this.seen = this.look();
    this.paid = rules.scoreSign * this.score;
    if (rules.pace === 'turn') this.playToAgent();
  }

  get isOver(): boolean {
    return Boolean(this.seen.seats[this.options.seat]?.outcome);
  }

  get score(): number {
    return this.seen.seats[this.options.seat]?.score ?? 0;
  }

  /** Whether the agent may do nothing, and let time pass. */
  get mayWait(): boolean {
    return this.rules.pace === 'tick' || this.seen.timer !== null;
  }

  /** Returns the reward. Null lets time pass. */
  play(input: object | null): number {
    // The bots may have ended the game before the agent's first move.
    if (!this.isOver) {
      this.wasRefused = input ? !tryInput(this.game, input, this.options.seat) : !this.mayWait;
      if (this.rules.pace === 'tick') this.playTicks();
      else if (!this.wasRefused) this.finishTurn(input === null);
    }
    const { paid } = this;
    const outcome = this.seen.seats[this.options.seat]?.outcome ?? 'drawn';
    this.paid = this.rules.scoreSign * this.score + OUTCOME_REWARDS[outcome];
    return this.paid - paid;
  }

  private playTicks(): void {
    for (let tick = 0; tick < this.options.frameSkip && !this.isOver; tick++) {
      for (const { seat } of this.seen.seats) if (seat !== this.options.seat) this.game.playBot(seat);
      this.game.step();
      this.look();
    }
  }

  /** The bots move even if the agent could move again, so that it cannot shut them out. */
  private finishTurn(isWaiting: boolean): void {
    const { timer } = this.seen;
    this.look();
    this.playBots();
    if (isWaiting && this.seen.timer && this.seen.timer.id === timer?.id) this.fireTimer();
    this.playToAgent();
  }

  private playToAgent(): void {
    for (let rounds = 1; !this.isOver && !this.isAwaited(this.options.seat); rounds++) {
      const { timer } = this.seen;
      const hasMoved = this.playBots();
      if (!hasMoved && !timer) throw new OperatorError(`The bot of ${this.rules.kind} has no move.`);
      if (this.seen.timer?.id !== timer?.id) rounds = 0;
      else if (timer && (!hasMoved || rounds % BOT_ROUNDS_PER_TIMER === 0)) this.fireTimer();
    }
  }

  /** Gives each bot that may move one move, and returns whether any did. */
  private playBots(): boolean {
    const { seat: agent, playouts } = this.options;
    let hasMoved = false;
    for (const { seat } of this.seen.seats) {
      if (seat === agent || !this.isAwaited(seat)) continue;
      try {
        if (this.game.playBot(seat, { playouts })) hasMoved = true;
      } catch (error) {
        if (!hasCode(error, 'ILLEGAL_MOVE', 'INVALID_INPUT')) throw error;
        throw new OperatorError(
          `The move of a bot of ${this.rules.kind} was refused: ${(error as Error).message}`,
        );
      }
      this.look();
    }
    return hasMoved;
  }

  private isAwaited(seat: number): boolean {
    const { toMove, timer } = this.seen;
    if (!toMove.includes(seat)) return false;
    return !timer || !this.rules.definition.legal || this.game.view(seat).legalInputs.length > 0;
  }

  private fireTimer(): void {
    this.game.fireTimer();
    this.look();
  }

  private look(): LocalView {
    if (this.game.fault !== undefined) throw new RulesFault(this.rules.kind, this.game.fault);
    return (this.seen = this.game.view(this.options.seat));
  }
}
