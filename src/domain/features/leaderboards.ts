import type { Mark } from '../model/mark.js';
import type { Player } from '../model/player.js';
import { cursorAt, type Page, pageOf, type PageRequest, placeIn } from './page.js';

/** A player's best ranked game on a chart. */
export interface Standing extends Omit<Mark, 'chart'> {
  readonly player: Player;
  readonly gameId: string;
  readonly at: number;
}

/**
 * GameResources alone writes standings, in the commit that ends a ranked game. When that game is deleted, the
 * player's next best takes its place: every standing can be proved by a replay.
 */
export abstract class StandingResources {
  /** Best first, and of equals the earlier. */
  abstract list(chart: string, skip: number, limit: number): Promise<Standing[]>;
}

export class Leaderboards {
  constructor(private readonly resources: StandingResources) {}

  /** `tally` turns a mark back into the figures that players know. */
  async invoke(
    chart: string,
    { first, after }: PageRequest,
    tally: (mark: Standing) => object,
  ): Promise<Page<object>> {
    const skip = Math.trunc(placeIn(after)?.order ?? 0);
    const entries = (await this.resources.list(chart, skip, first + 1)).map((standing, index) => {
      const { player, gameId, at } = standing;
      return { rank: skip + index + 1, player, ...tally(standing), gameId, at: new Date(at).toISOString() };
    });
    return pageOf(entries, first, ({ rank }) => cursorAt(rank, 'rank'));
  }
}
