import { Module } from '@nestjs/common';
import { z } from 'zod';
import { pacman } from '../../domain/pacman/rules.js';
import { PacmanSetup, STANDARD_SETUP } from '../../domain/pacman/setup.js';
import { PACMAN_EVENTS } from '../../domain/pacman/view.js';
import { serve } from '../api/serve.js';
import { gameApi } from '../games/game-api.js';
import { tickOperations } from '../games/tick-operations.js';
import { PacmanState } from './pacman-types.js';

const api = gameApi({
  rules: pacman,
  title: 'Pac-Man',
  cells: '28 by 36: `#` wall, `.` dot, `o` energizer, `-` door, space.',
  setup: z
    .object(PacmanSetup.shape)
    .meta({ id: 'PacmanSetup', description: 'The settings of a game of Pac-Man.' }),
  state: PacmanState,
  eventTypes: PACMAN_EVENTS,
  eventSubjects: 'The ghost that was eaten or took a life, or the fruit that was eaten.',
});

const { startLevel, lives, lastLevel } = PacmanSetup.shape;

const operations = tickOperations(api, {
  setupFields: {
    startLevel: startLevel.default(STANDARD_SETUP.startLevel),
    lives: lives.default(STANDARD_SETUP.lives),
    lastLevel: lastLevel.optional(),
  },
  setupFrom: ({ startLevel, lives, lastLevel = null }) => ({ startLevel, lives, lastLevel }),
  steering: 'The direction is a joystick, held until changed.',
});

@Module(serve(operations))
export default class PacmanModule {}
