import type { Api, SokobanLevel } from 'gridcade/client';
import { PAGE_SIZE } from './levels.js';

/** A collection's levels, loaded on demand, since there may be thousands. */
export class LevelList {
  private readonly levels: SokobanLevel[] = [];
  /** The cursor of the next page. It is null after the last. */
  private after: string | null | undefined;
  private reading: Promise<void> | undefined;

  constructor(
    private readonly api: Api,
    private readonly id: string,
  ) {}

  async at(index: number): Promise<SokobanLevel | undefined> {
    while (this.levels.length <= index && this.after !== null)
      await (this.reading ??= this.readPage(this.after).finally(() => (this.reading = undefined)));
    return this.levels[index];
  }

  async slice(start: number, count: number): Promise<SokobanLevel[]> {
    await this.at(start + count - 1);
    return this.levels.slice(start, start + count);
  }

  /** Returns the index of the first level that is not solved, or of the first level if all are. */
  async nextIndex(): Promise<number> {
    for (let index = 0; ; index++) {
      const level = await this.at(index);
      if (!level?.myBest) return level ? index : 0;
    }
  }

  private async readPage(after: string | undefined): Promise<void> {
    const { items, nextCursor } = await this.api.sokobanCollectionLevels({
      id: this.id,
      first: PAGE_SIZE,
      after,
    });
    this.levels.push(...items);
    this.after = nextCursor;
  }
}
