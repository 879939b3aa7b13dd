import { at } from '../../domain/common/at.js';
import { check } from '../../domain/common/field-errors.js';
import { applyChanges } from '../../domain/game/definition/board.js';
import { openEngine, rulesOf } from '../../domain/game/engine/implementation.js';
import type { Replay } from '../../domain/game/formats/replay.js';
import type { Direction } from '../../domain/games/common/direction.js';
import { sokoban } from '../../domain/games/sokoban/definition.js';
import type { Level } from '../../domain/games/sokoban/level.js';
import { MapBuilder } from '../../domain/games/sokoban/map-builder.js';
import { Sokoban } from '../../domain/games/sokoban/sokoban.js';
import { SYMBOLS } from '../../domain/games/sokoban/square.js';
import { OperatorError } from '../../infra/operator-error.js';
import { LocalGame, type LocalView } from '../../sdk/engine/local-game.js';
import {
  CLOCKWISE,
  type Episode,
  MaxSteps,
  type Observation,
  type OpenEnvironment,
  type Picture,
  Size,
  TURN_STEPS_PER_SECOND,
} from '../env/environment.js';
import { BoardGrid, codesOf } from '../env/grid.js';
import type { Look } from '../env/paint.js';
import { LevelOptions, loadLevels } from './env-levels.js';

const Options = LevelOptions.extend({ max_steps: MaxSteps.default(120), size: Size.optional() });

const REWARDS = { step: -0.1, box: 1, solution: 10 };

/** A wall is 0, so a small level is padded with walls. */
const CELLS = '# .*$@+';
const CODES = codesOf(CELLS);

const LOOKS: Readonly<Record<string, Look>> = {
  '#': [0x707888, 0],
  '.': [0xf04040, 3],
  '*': [0x40c060, 1],
  $: [0xd09040, 1],
  '@': [0x50a0ff, 1],
  '+': [0xc070ff, 1],
};

export const open: OpenEnvironment = async (given, warn) => {
  const options = check(Options, given);
  const levels = await loadLevels(options, warn);
  const numbers = [...levels.keys()];
  const [height, width] = sizeOf(levels, options.size);
  return {
    actions: CLOCKWISE.map((direction) => ({ direction })),
    grid: { shape: [height, width], high: CELLS.length - 1 },
    figures: ['level'],
    levels: numbers,
    maxSteps: options.max_steps,
    stepsPerSecond: TURN_STEPS_PER_SECOND,
    palette: (symbol) => LOOKS[symbol],
    start(seed, number = at(numbers, seed % numbers.length)) {
      const level = levels.get(number);
      if (!level) throw new RangeError(`There is no level ${number}`);
      return new SokobanEpisode(level, number, height, width);
    },
  };
};

/** Returns the size that was asked for, or else the least that holds every level. */
function sizeOf(
  levels: ReadonlyMap<number, Level>,
  asked?: readonly [number, number],
): readonly [number, number] {
  let [height, width] = [0, 0];
  for (const { board } of levels.values()) {
    height = Math.max(height, board.length);
    width = Math.max(width, at(board, 0).length);
  }
  if (asked && (asked[0] < height || asked[1] < width))
    throw new OperatorError(`size: These levels need at least ${height} rows and ${width} columns.`);
  return asked ?? [height, width];
}

/** It steps bare positions, since a whole game also looks for deadlocks and keeps what undo needs. */
class SokobanEpisode implements Episode {
  private position: Sokoban;
  private readonly grid: BoardGrid;
  private readonly moves: Direction[] = [];

  constructor(
    private readonly level: Level,
    private readonly number: number,
    height: number,
    width: number,
  ) {
    this.position = Sokoban.from(MapBuilder.build(level.board));
    this.grid = new BoardGrid(CODES, height, width);
    this.grid.update(level.board);
  }

  get isOver(): boolean {
    return this.position.solved;
  }

  step(action: number): number {
    const direction = at(CLOCKWISE, action);
    const before = this.position;
    const after = (this.position = before.move(direction));
    if (after === before) return REWARDS.step;

    this.moves.push(direction);
    const { map, player } = after;
    const ahead = player.neighbour(direction);
    const { cells, width } = this.grid;
    for (const square of [before.player, player, ahead])
      cells[square.y * width + square.x] = CELLS.indexOf(SYMBOLS[after.stateAt(square)]);
    const stored =
      after.pushes > before.pushes ? Number(map.isStorage(ahead)) - Number(map.isStorage(player)) : 0;
    return REWARDS.step + stored * REWARDS.box + (after.solved ? REWARDS.solution : 0);
  }

  observe({ grid, mask, figures }: Observation): void {
    const { position } = this;
    grid.set(this.grid.cells);
    CLOCKWISE.forEach((direction, action) => (mask[action] = Number(position.move(direction) !== position)));
    figures[0] = this.number;
  }

  view(): LocalView {
    return this.asGame().view();
  }

  picture(): Picture {
    const { position, level, number, moves } = this;
    const rows = applyChanges(level.board, position.changesSince(Sokoban.from(position.map)));
    return { rows, caption: `level ${number}, moves ${moves.length}, pushes ${position.pushes}` };
  }

  replay(): Replay {
    return this.asGame().replay();
  }

  private asGame(): LocalGame {
    const { title, board } = this.level;
    const setup = { collection: null, number: null, title, board };
    const game = new LocalGame(openEngine(rulesOf(sokoban), { setup, seats: 1, key: null }));
    for (const direction of this.moves) game.enter({ direction });
    return game;
  }
}
