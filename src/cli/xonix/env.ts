import { check } from '../../domain/common/field-errors.js';
import { applyChanges } from '../../domain/game/definition/board.js';
import type { Point } from '../../domain/games/common/position.js';
import { ENEMY_KINDS, type EnemyKind } from '../../domain/games/xonix/breeds.js';
import { xonix } from '../../domain/games/xonix/definition.js';
import { GIFT_KINDS, type GiftKind } from '../../domain/games/xonix/gifts.js';
import { TICKS_PER_SECOND } from '../../domain/games/xonix/setup.js';
import { GivenSetup } from '../../domain/games/xonix/setup-schemas.js';
import { STANDARD_STAGES } from '../../domain/games/xonix/stages.js';
import type { OpenEnvironment } from '../env/environment.js';
import { codesOf } from '../env/grid.js';
import type { Look } from '../env/paint.js';
import { JOYSTICK, type Screen, steeringEnvironment, SteeringOptions } from '../env/steering.js';

// The planes of an observation, which docs/python.md describes. The ground is the first.
const [PLAYER, GIFTS, FIRST_ENEMY] = [1, 2, 3];
const STATUS = FIRST_ENEMY + ENEMY_KINDS.length;

const SYMBOLS: Readonly<Record<EnemyKind | GiftKind, string>> = {
  ball: 'o',
  drifter: 'd',
  chaser: 'c',
  eater: 'e',
  custom: 'x',
  life: 'L',
  time: 'T',
  freeze: 'F',
  shield: 'S',
  killer: 'K',
};

const LOOKS: Readonly<Record<string, Look>> = {
  '#': [0x00a8a8, 0],
  '+': [0xd040d0, 1],
  '@': [0xffff00, 0],
  o: [0xffffff, 0],
  d: [0xff9020, 0],
  c: [0xff2020, 0],
  e: [0x70d030, 0],
  x: [0xa0a0a0, 0],
  L: [0xff6080, 2],
  T: [0xffff80, 2],
  F: [0x80c0ff, 2],
  S: [0x80ff80, 2],
  K: [0xff4000, 2],
};

export const open: OpenEnvironment = (given) => {
  const options = check(SteeringOptions, given);
  const { stages = STANDARD_STAGES } = check(GivenSetup, options.setup, ['setup']);
  const largest = (side: 'height' | 'width'): number => Math.max(...stages.map((stage) => stage[side]));
  return steeringEnvironment(xonix, options, screenOf(largest('height'), largest('width')));
};

function screenOf(height: number, width: number): Screen<typeof xonix> {
  const cellOf = (plane: number, { x, y }: Point): number => (plane * height + y) * width + x;
  return {
    shape: [STATUS + 1, height, width],
    codes: codesOf('.#+', 1),
    figures: ['score', 'lives', 'stage', 'percent'],
    palette: (symbol) => LOOKS[symbol],

    observe({ state }, { grid, mask }) {
      grid[cellOf(PLAYER, state.player)] = 1 + JOYSTICK.indexOf(state.player.direction);
      for (const gift of state.gifts) grid[cellOf(GIFTS, gift)] = 1 + GIFT_KINDS.indexOf(gift.kind);
      for (const enemy of state.enemies)
        grid[cellOf(FIRST_ENEMY + ENEMY_KINDS.indexOf(enemy.kind), enemy)] = 5 + enemy.dx + 3 * enemy.dy;

      const { freezeTicks, shieldTicks, killerTicks, graceTicks } = state.effects;
      const seconds = Math.ceil(state.ticksLeft / TICKS_PER_SECOND);
      const tenths = [freezeTicks, shieldTicks, killerTicks, graceTicks].map((ticks) =>
        Math.ceil((10 * ticks) / TICKS_PER_SECOND),
      );
      const status = [state.lives, state.stage, state.percent, state.targetPercent, Math.min(seconds, 255)];
      grid.set([...status, ...tenths], STATUS * height * width);
      mask.fill(1);
    },

    draw: ({ board, state: { gifts, enemies, player } }) =>
      applyChanges(board, [
        ...[...gifts, ...enemies].map(({ x, y, kind }) => ({ x, y, cell: SYMBOLS[kind] })),
        { x: player.x, y: player.y, cell: '@' },
      ]),
  };
}
