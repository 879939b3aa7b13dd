import { z } from 'zod';
import { at } from '../../domain/common/at.js';
import type { Definition } from '../../domain/game/definition/definition.js';
import { MAX_INPUTS_PER_GAME } from '../../domain/game/engine/engine.js';
import { MAX_SECONDS_PER_GAME } from '../../domain/game/engine/tick-engine.js';
import type { Replay } from '../../domain/game/formats/replay.js';
import type { SetupFields, StateOf } from '../../sdk/engine/definition-types.js';
import { createGame, type LocalGame, type LocalView } from '../../sdk/engine/local-game.js';
import {
  CLOCKWISE,
  type Environment,
  type Episode,
  MaxSteps,
  type Observation,
  type Picture,
} from './environment.js';
import { BoardGrid } from './grid.js';

/** The actions of a game that is played with a joystick. */
export const JOYSTICK = [...CLOCKWISE, 'none'] as const;
const INPUTS = JOYSTICK.map((direction) => ({ direction }));

export const FrameSkip = z.int().min(1).max(600);

/** The game checks the fields. */
export const Setup = z
  .looseObject({})
  .refine((setup) => !('seed' in setup || 'seats' in setup), 'Give the seed to reset, and seats beside setup')
  .default({});

export const SteeringOptions = z.strictObject({
  frame_skip: FrameSkip.default(4),
  max_steps: MaxSteps.default(MAX_INPUTS_PER_GAME),
  setup: Setup,
});

/** How an agent sees a game that is played with a joystick. */
export interface Screen<D extends Definition> extends Pick<Environment, 'palette'> {
  readonly shape: readonly [planes: number, height: number, width: number];
  /** Of the board, which is the first plane. `observe` writes the rest. */
  readonly codes: Uint8Array;
  /** Fields of the view. */
  readonly figures: readonly (keyof StateOf<D> & string)[];
  observe(view: LocalView<D>, into: Observation): void;
  draw(view: LocalView<D>): Picture['rows'];
}

export function steeringEnvironment<D extends Definition>(
  definition: D,
  { frame_skip: frameSkip, max_steps: maxSteps, setup }: z.output<typeof SteeringOptions>,
  screen: Screen<D>,
): Environment {
  const start = (seed: number): Episode =>
    new SteeredEpisode(
      createGame(definition, { ...(setup as Partial<SetupFields<D>>), seed }),
      frameSkip,
      screen,
    );
  // A bad setup fails here, and not at the first reset.
  start(0);
  const { shape, figures, palette } = screen;
  const grid = { shape, high: 255 };
  return { actions: INPUTS, grid, figures, palette, start, ...paceOf(definition, frameSkip, maxSteps) };
}

/** An episode of a tick game is also cut off where a game would run out of time. */
export function paceOf(
  { ticksPerSecond = 0 }: Definition,
  frameSkip: number,
  maxSteps: number,
): Pick<Environment, 'maxSteps' | 'stepsPerSecond'> {
  const stepsPerSecond = ticksPerSecond / frameSkip;
  return { stepsPerSecond, maxSteps: Math.min(maxSteps, Math.floor(MAX_SECONDS_PER_GAME * stepsPerSecond)) };
}

class SteeredEpisode<D extends Definition> implements Episode {
  private seen: LocalView<D>;
  private readonly board: BoardGrid;

  constructor(
    private readonly game: LocalGame<D>,
    private readonly frameSkip: number,
    private readonly screen: Screen<D>,
  ) {
    const [, height, width] = screen.shape;
    this.board = new BoardGrid(screen.codes, height, width);
    this.seen = game.view();
  }

  get isOver(): boolean {
    return this.seen.status !== 'playing';
  }

  step(action: number): number {
    const before = this.score;
    this.game.enter(at(INPUTS, action));
    this.game.step(this.frameSkip);
    this.seen = this.game.view();
    return this.score - before;
  }

  observe(into: Observation): void {
    this.board.update(this.seen.board);
    into.grid.set(this.board.cells);
    this.screen.observe(this.seen, into);
    this.screen.figures.forEach((name, index) => (into.figures[index] = Number(this.seen.state[name])));
  }

  view(): LocalView<D> {
    return this.seen;
  }

  picture(): Picture {
    const figures = this.screen.figures.map((name) => `${name} ${String(this.seen.state[name])}`);
    return { rows: this.screen.draw(this.seen), caption: figures.join(', ') };
  }

  replay(): Replay {
    return this.game.replay();
  }

  private get score(): number {
    return this.seen.seats[0]?.score ?? 0;
  }
}
