import { DAY_MS } from '../../common/time.js';
import { DAILY_PREFIX } from '../../game/engine/result.js';

/** In UTC. 1970 began on a Thursday, so its first week began three days before. */
const CALENDAR = {
  day: { length: DAY_MS, origin: 0 },
  week: { length: 7 * DAY_MS, origin: -3 * DAY_MS },
} as const;

export const PERIODS = ['all', 'day', 'week'] as const;
export type Period = (typeof PERIODS)[number];

/** The part of a leaderboard that was played in one period. */
export interface PeriodBoard {
  readonly leaderboard: string;
  /** The name that its entries are stored under. For all time, it is the leaderboard's own name. */
  readonly name: string;
  readonly startsAt: number;
  readonly endsAt: number | null;
}

export function boardAt(leaderboard: string, period: Period, time: number): PeriodBoard {
  if (period === 'all') return { leaderboard, name: leaderboard, startsAt: 0, endsAt: null };
  const { length, origin } = CALENDAR[period];
  const number = Math.floor((time - origin) / length);
  const startsAt = origin + number * length;
  return { leaderboard, name: `${leaderboard}@${period}${number}`, startsAt, endsAt: startsAt + length };
}

/** Returns the boards on which a result of that time counts. A daily challenge's has no periods. */
export function boardsAt(leaderboard: string, time: number): PeriodBoard[] {
  const periods = leaderboard.startsWith(DAILY_PREFIX) ? (['all'] as const) : PERIODS;
  return periods.map((period) => boardAt(leaderboard, period, time));
}
