import { invalidField } from '../../common/errors.js';
import type { Player } from '../../common/player.js';
import { dailyLeaderboard } from '../../game/engine/result.js';
import type { Clock } from '../ports.js';
import type { LeaderboardEntry, Leaderboards } from '../rankings/leaderboards.js';
import type { RankingRequest } from '../rankings/ranking.js';
import type { Calendar } from './calendar.js';
import type { DailyResources } from './daily-resources.js';

/** Reads the board of today's challenge or of an earlier one, and how the caller has done. */
export class DailyBoards {
  constructor(
    private readonly resources: DailyResources,
    private readonly leaderboards: Leaderboards,
    private readonly calendar: Calendar,
    private readonly clock: Clock,
  ) {}

  /** `tally` turns a result back into the figures that players know. */
  async invoke(
    kind: string,
    request: RankingRequest & { readonly date?: string | undefined },
    caller: Player | undefined,
    tally: (entry: LeaderboardEntry) => object,
  ): Promise<object> {
    const today = this.calendar.dayAt(this.clock.now());
    const { date = today.date } = request;
    if (date > today.date) throw invalidField('date', `That day has not begun. Today is ${today.date}`);
    const board = dailyLeaderboard(kind, date);
    const [challenge, players, page, me] = await Promise.all([
      this.resources.challengeOf(kind, date),
      this.leaderboards.sizeOf(board),
      this.leaderboards.invoke(board, { ...request, period: 'all' }, caller, tally),
      caller ? this.standingOf(caller, kind, date, today.date) : null,
    ]);
    const { endsAt } = challenge ?? (date === today.date ? today : this.calendar.dayOf(date));
    const serverTime = new Date(this.clock.now()).toISOString();
    return { date, endsAt: new Date(endsAt).toISOString(), serverTime, players, ...page, me };
  }

  private async standingOf({ id }: Player, kind: string, date: string, today: string): Promise<object> {
    const [attempt, rank, streaks] = await Promise.all([
      this.resources.attemptOf(kind, date, id),
      this.leaderboards.rankOf(dailyLeaderboard(kind, date), id),
      this.resources.streaksOf(kind, today, id),
    ]);
    return { gameId: attempt?.gameId ?? null, attempted: attempt !== undefined, rank, ...streaks };
  }
}
