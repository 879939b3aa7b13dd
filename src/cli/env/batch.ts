import { at } from '../../domain/common/at.js';
import { OperatorError } from '../../infra/operator-error.js';
import type { Environment, Episode, Observation } from './environment.js';

/** An order is three int32: what to do, its action or seed, and the level of a reset, or 0 for any. */
const ORDER_LENGTH = 3;
const [STEP, RESET] = [1, 2];

interface Slot {
  readonly observation: Observation;
  episode?: Episode;
  previous?: Episode | undefined;
  steps: number;
}

/** Episodes that are played side by side. */
export class Batch {
  /**
   * The outcome of `play`: each array in the constructor's order, with a row for each episode. The main thread sends it
   * without a copy, and has done so before the next request can come.
   */
  readonly results: Uint8Array;
  private readonly rewards: Float64Array;
  private readonly terminated: Uint8Array;
  private readonly truncated: Uint8Array;
  /** On shared memory, copying zeros is several times faster than `fill`. */
  private readonly blankGrid: Uint8Array;
  private readonly slots: readonly Slot[];

  constructor(
    readonly environment: Environment,
    count: number,
  ) {
    const { actions, figures, features = [], grid } = environment;
    const cells = grid?.shape.reduce((product, side) => product * side) ?? 0;
    const bytesEach = 8 + 4 * (figures.length + features.length) + 2 + actions.length + cells;
    const buffer = new SharedArrayBuffer(count * bytesEach);
    let offset = 0;
    const next = <T extends ArrayBufferView>(
      Type: new (buffer: SharedArrayBuffer, offset: number, length: number) => T,
      length: number,
    ): T => {
      const array = new Type(buffer, offset, length);
      offset += array.byteLength;
      return array;
    };
    const rows = <T>(row: () => T): T[] => Array.from({ length: count }, row);

    // The widest types come first, so that every array is aligned.
    this.rewards = next<Float64Array>(Float64Array, count);
    const figureRows = rows(() => next<Int32Array>(Int32Array, figures.length));
    const states = rows(() => next<Float32Array>(Float32Array, features.length));
    this.terminated = next<Uint8Array>(Uint8Array, count);
    this.truncated = next<Uint8Array>(Uint8Array, count);
    const masks = rows(() => next<Uint8Array>(Uint8Array, actions.length));
    const grids = rows(() => next<Uint8Array>(Uint8Array, cells));

    this.blankGrid = new Uint8Array(cells);
    this.results = new Uint8Array(buffer);
    this.slots = grids.map((grid, index) => ({
      observation: { grid, state: at(states, index), mask: at(masks, index), figures: at(figureRows, index) },
      steps: 0,
    }));
  }

  /** Carries out an order for each episode. One with no order keeps its last results. */
  play(orders: Int32Array): void {
    this.slots.forEach((slot, index) => {
      const order = orders[index * ORDER_LENGTH];
      const value = orders[index * ORDER_LENGTH + 1] ?? 0;
      if (order === RESET) {
        const episode = this.environment.start(value, orders[index * ORDER_LENGTH + 2] || undefined);
        [slot.previous, slot.episode, slot.steps] = [slot.episode, episode, 0];
        this.rewards[index] = this.terminated[index] = this.truncated[index] = 0;
      } else if (order === STEP) {
        const episode = this.episode(index);
        this.rewards[index] = episode.step(value);
        this.terminated[index] = Number(episode.isOver);
        this.truncated[index] = Number(++slot.steps >= this.environment.maxSteps && !episode.isOver);
      } else return;

      const { observation } = slot;
      observation.grid.set(this.blankGrid);
      observation.mask.fill(0);
      this.episode(index).observe(observation);
    });
  }

  episode(index: number, previous = false): Episode {
    const episode = this.slots[index]?.[previous ? 'previous' : 'episode'];
    if (episode) return episode;
    throw new OperatorError(previous ? 'There is no earlier episode.' : 'No episode has begun. Call reset.');
  }
}
