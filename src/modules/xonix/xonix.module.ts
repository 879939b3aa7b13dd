import { Module } from '@nestjs/common';
import { checkLimit } from '../../domain/model/errors.js';
import { xonix } from '../../domain/xonix/rules.js';
import { MAX_STAGES } from '../../domain/xonix/setup.js';
import { STANDARD_STAGES } from '../../domain/xonix/stages.js';
import { XONIX_EVENTS } from '../../domain/xonix/view.js';
import { serve } from '../api/serve.js';
import { gameApi } from '../games/game-api.js';
import { tickOperations } from '../games/tick-operations.js';
import { Setup, SETUP_FIELDS } from './setup-types.js';
import { XonixState } from './state-types.js';

const api = gameApi({
  rules: xonix,
  title: 'Xonix',
  cells: '`#` land, `.` open, `+` trail.',
  setup: Setup,
  state: XonixState,
  eventTypes: XONIX_EVENTS,
  eventSubjects: 'The kind of gift or enemy; for a lost life, the enemy, `trail` or `time`.',
});

const operations = tickOperations(api, {
  setupFields: SETUP_FIELDS,
  setupFrom: ({ seed, startStage, lives, stages = STANDARD_STAGES }, randomSeed) => {
    checkLimit(stages.length, MAX_STAGES, 'stages a game');
    return { seed: seed ?? randomSeed, startStage, lives, stages };
  },
  steering: 'The direction sets the heading, once; none stops the player, but only on land.',
});

@Module(serve(operations))
export default class XonixModule {}
