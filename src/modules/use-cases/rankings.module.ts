import { Module, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../domain/features/ports.js';
import { LeaderboardResources, Leaderboards } from '../../domain/features/rankings/leaderboards.js';
import { RatingResources, Ratings } from '../../domain/features/rankings/ratings.js';
import { Reporter } from '../../runtime/reporter.js';
import { type Cancel, Timers } from '../../runtime/timers.js';
import { construct, offering } from '../providers.js';

const TIDY_MS = 5000;

@Module(
  offering(
    [],
    [construct(Leaderboards, [LeaderboardResources, Clock]), construct(Ratings, [RatingResources])],
  ),
)
export class RankingsModule implements OnModuleInit, OnModuleDestroy {
  private cancelTidying: Cancel | undefined;
  private tidying: Promise<void> | undefined;
  private isStopping = false;

  constructor(
    private readonly resources: LeaderboardResources,
    private readonly timers: Timers,
    private readonly reporter: Reporter,
  ) {}

  onModuleInit(): void {
    this.tidyLater();
  }

  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    this.cancelTidying?.();
    await this.tidying;
  }

  private tidyLater(): void {
    if (this.isStopping) return;
    this.cancelTidying = this.timers.after(TIDY_MS, () => {
      this.tidying = this.tidy()
        .catch((error: unknown) => this.reporter.fault('Leaderboards were not tidied', error))
        .then(() => this.tidyLater());
    });
  }

  private async tidy(): Promise<void> {
    for (let hasMore = true; hasMore && !this.isStopping;)
      hasMore = await this.resources.tidy(this.timers.now());
  }
}
