import type { AnyFrame, AnyGame, GridcadeError, LiveGameOf, UpdateGameInput } from 'gridcade/client';
import { cabinetOf } from '../cabinets.js';
import { isOver } from '../games.js';
import { onLeave, type Shell, type Visit } from '../screen.js';
import { Countdown } from './countdown.js';
import { LostPlay } from './lost-play.js';

/** A game on screen: its stream, and what frames leave out, such as why it is paused. */
export class GameSession {
  readonly shell: Shell;
  readonly isSeated: boolean;
  /** Whether it has several seats. */
  readonly isShared: boolean;
  /** Whether this player can start and stop its clock. */
  readonly canPause: boolean;
  readonly countdown = new Countdown(() => this.changed());
  readonly lostPlay: LostPlay;
  /** Why the stream failed for good, if it has. */
  failure: GridcadeError | undefined;

  private readonly listeners: (() => void)[] = [];
  /** The revision of the last response that was adopted. */
  private adopted = 0;

  constructor(
    visit: Visit,
    public game: AnyGame,
    readonly live: LiveGameOf,
  ) {
    this.shell = visit.shell;
    this.isSeated = game.mySeat !== null;
    this.isShared = game.seats.length > 1;
    this.canPause = this.isSeated && !this.isShared && game.clock === 'realtime';
    this.lostPlay = new LostPlay(cabinetOf(game.kind));
    this.live.on('frame', (frame) => this.notice(frame));
    this.live.on('connection', (connection) => {
      if (connection !== 'live') this.countdown.stop();
      if (connection === 'reconnecting' && this.canPause && !this.game.autopilot) this.lostPlay.recordDrop();
      this.changed();
    });
    this.live.on('error', (error) => (this.failure = error));
    onLeave(visit, () => {
      this.countdown.stop();
      this.live.close();
    });
  }

  /** Only the host may change a game's settings. */
  get isHost(): boolean {
    return this.game.player.id === this.shell.player.id;
  }

  /** Whether the player is still in the game, and has something to lose. */
  get isPlaying(): boolean {
    const { seats, mySeat } = this.game;
    return mySeat !== null && !seats[mySeat]?.left && !isOver(this.game);
  }

  /** Whether time runs against the player, who cannot stop it. */
  get isUnstoppable(): boolean {
    const { clock, seats } = this.game;
    const isTimed = clock === 'realtime' || seats.some(({ deadline }) => deadline !== null);
    return this.isShared && this.isPlaying && isTimed;
  }

  /** Calls `listener` now, and whenever anything but the play itself changes. */
  observe(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  async pause(): Promise<void> {
    this.countdown.stop();
    if (this.canPause && this.game.status === 'playing')
      await this.adopt(this.shell.gridcade.api.pauseGame({ id: this.game.id }));
  }

  async resume(): Promise<void> {
    const { game, live } = this;
    if (!this.canPause || game.status !== 'paused') return;
    const steer = live.isSynced && !game.autopilot && cabinetOf(game.kind).synced?.heldSteer?.(live.state);
    // A move resumes from the picture on the screen. A resume request would make it jump ahead by a round trip.
    if (steer && steer !== 'none') await live.move({ direction: steer });
    else await this.adopt(this.shell.gridcade.api.resumeGame({ id: game.id }));
  }

  async togglePause(): Promise<void> {
    const { status, pauseReason, autopilot } = this.game;
    if (status !== 'paused' || this.countdown.count > 0) return this.pause();
    if (pauseReason === 'new' || autopilot) return this.resume();
    this.countdown.start(() => {
      this.resume().catch((error: unknown) => {
        this.countdown.stop();
        this.shell.fail(error);
      });
    });
  }

  update(input: UpdateGameInput): Promise<void> {
    return this.adopt(this.shell.gridcade.api.updateGame({ id: this.game.id, input }));
  }

  /** Reads the settings again, since no frame tells when another device changes them. */
  refresh(): Promise<void> {
    return this.adopt(this.shell.gridcade.api.game({ id: this.game.id }));
  }

  private notice(frame: AnyFrame): void {
    const { status, state, revision, tick, seats, toMove, board } = frame;
    const before = this.game;
    this.game = { ...before, status, state, revision, tick, seats, toMove };
    this.lostPlay.record(frame);
    if (status !== before.status) {
      this.game.pauseReason = null;
      this.countdown.stop();
    }
    if (status !== before.status || (this.isShared && seatingOf(frame) !== seatingOf(before))) this.changed();
    const needsReason = status === 'paused' && (status !== before.status || board !== null);
    const mayHaveTakenOver = before.autopilot && revision !== before.revision;
    // If this fails, the stream fails too, and that is reported to the player.
    if (needsReason || mayHaveTakenOver) this.refresh().catch(() => undefined);
  }

  /** Takes only what frames do not carry, so that a slow response cannot turn the status back. */
  private async adopt(answer: Promise<AnyGame>): Promise<void> {
    const { pauseReason, pausesLeft, autopilot, visibility, revision } = await answer;
    if (revision < this.adopted) return;
    this.adopted = revision;
    this.game = { ...this.game, pauseReason, pausesLeft, autopilot, visibility };
    this.changed();
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }
}

/** Scores are left out, since they change too often to notify the listeners. */
function seatingOf({ seats, toMove }: AnyGame | AnyFrame): string {
  return JSON.stringify([toMove, seats.map((seat) => ({ ...seat, score: null }))]);
}
