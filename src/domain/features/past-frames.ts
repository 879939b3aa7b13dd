import { invalidField } from '../model/errors.js';
import { type Frame, nextFrame, nothingSeen } from '../model/frame.js';
import { standingOf } from '../model/replay.js';
import { TICKS_PER_SECOND } from '../model/rules.js';
import type { GameRequest } from './access.js';
import { cursorAt, type Page, type PageRequest, placeIn } from './page.js';
import { type Past, positionIn } from './past.js';
import type { Pacer } from './ports.js';

export interface FramesRequest extends GameRequest, PageRequest {
  readonly from: number;
  readonly rate: number;
}

/** The frames that a viewer would have been sent. Each page begins with a keyframe, and the last ends at now. */
export class PastFrames {
  constructor(
    private readonly past: Past,
    private readonly pacer: Pacer,
  ) {}

  async invoke(request: FramesRequest): Promise<Page<Frame>> {
    const source = await this.past.gameNow(request);
    const end = source.position;
    const place = placeIn(request.after);
    // A cursor holds how many frames came before and where they began, so `from` need not be repeated.
    const [skipped, from] = place ? [place.order, Number(place.id)] : [0, request.from];
    if (place && !(Number.isInteger(skipped + from) && from >= 0 && from <= end))
      throw invalidField('after', 'This is not a cursor of this list.');
    positionIn(source, 'from', from);
    const spacing = source.rules.pace === 'tick' ? TICKS_PER_SECOND / request.rate : 1;
    const positionOf = (index: number): number =>
      Math.min(end, from + Math.round(Math.max(0, index) * spacing));

    const inputs = await this.past.inputsOf(source);
    const game = await this.past.replayTo(source, inputs, positionOf(skipped - 1));
    const seen = nothingSeen();
    const items: Frame[] = [];
    do {
      const to = positionOf(skipped + items.length);
      await this.pacer.run(game.follow(inputs(game.position, to), to, seen.events));
      items.push(
        nextFrame(seen, {
          engine: game.engine,
          revision: source.progress.revision,
          status: standingOf(game),
        }),
      );
    } while (items.length < request.first && game.position < end);
    return { items, nextCursor: game.position < end ? cursorAt(skipped + items.length, String(from)) : null };
  }
}
