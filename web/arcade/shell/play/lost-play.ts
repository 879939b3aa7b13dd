import type { AnyGame } from 'gridcade/client';
import type { ServedCabinet } from '../../cabinet.js';
import { counted } from '../counted.js';

type Progress = Pick<AnyGame, 'status' | 'tick' | 'seats' | 'mySeat' | 'state'>;

/** The server pauses a silent player's game sooner than this, so a game that gets further has recovered. */
const RECOVERY_SECONDS = 5;

/** Remembers how far the player saw a game get, since a crash or a dropped connection can undo its last moments. */
export class LostPlay {
  private seen: Progress | undefined;
  /** What was on the screen when the connection dropped. */
  private seenAtDrop: Progress | undefined;
  private isPlaying = false;

  constructor(private readonly cabinet: ServedCabinet) {}

  record(progress: Progress): void {
    const wasPlaying = this.isPlaying;
    this.isPlaying = progress.status === 'playing';
    if (!this.isPlaying) return;
    this.seen = progress;
    if (!wasPlaying || (this.seenAtDrop && this.secondsBetween(this.seenAtDrop, progress) > RECOVERY_SECONDS))
      this.seenAtDrop = undefined;
  }

  recordDrop(): void {
    if (this.isPlaying) this.seenAtDrop ??= this.seen;
  }

  /** Describes the play that a restart has lost, given the game as the server restored it. */
  describe(now: Progress): string {
    if (!this.seen) return 'Up to 2 seconds of play may have been lost.';
    const seconds = this.secondsBetween(now, this.seen);
    if (seconds <= 0) return 'No play was lost.';
    const losses = this.lossesBetween(this.seen, now);
    return `The last ${Math.max(seconds, 0.1).toFixed(1)} seconds of play were lost${losses && `, and ${losses}`}.`;
  }

  /** Describes what a dropped connection has cost, if the game stopped just after one. */
  describeDrop(now: Progress): string | undefined {
    if (!this.seenAtDrop || now.tick === null) return undefined;
    const losses = this.lossesBetween(this.seenAtDrop, now);
    return `The connection dropped, and the game went on briefly without your moves.${losses && ` You lost ${losses}.`}`;
  }

  private secondsBetween(earlier: Progress, later: Progress): number {
    return ((later.tick ?? 0) - (earlier.tick ?? 0)) / (this.cabinet.kindInfo.ticksPerSecond ?? 1);
  }

  private lossesBetween(seen: Progress, now: Progress): string {
    const livesIn = ({ state }: Progress): number => this.cabinet.livesOf?.(state) ?? 0;
    const [points, lives] = [scoreIn(seen) - scoreIn(now), livesIn(seen) - livesIn(now)];
    return [
      points > 0 && `${points.toLocaleString('en')} ${points === 1 ? 'point' : 'points'}`,
      lives > 0 && counted(lives, 'life', 'lives'),
    ]
      .filter(Boolean)
      .join(' and ');
  }
}

function scoreIn({ seats, mySeat }: Progress): number {
  return mySeat === null ? 0 : (seats[mySeat]?.score ?? 0);
}
