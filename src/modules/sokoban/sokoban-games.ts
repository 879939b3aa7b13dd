import { Injectable } from '@nestjs/common';
import { CreateGame, type NewGame } from '../../domain/features/create-game.js';
import { GridcadeError } from '../../domain/model/errors.js';
import type { GameView } from '../../domain/model/game.js';
import { CLASSIC_LEVEL } from '../../domain/sokoban/classic.js';
import { readLevel } from '../../domain/sokoban/level.js';
import { sokoban } from '../../domain/sokoban/rules.js';
import type { SokobanSetup } from '../../domain/sokoban/setup.js';
import type { SokobanLevelInput } from './sokoban-types.js';

const DEFAULT_LEVEL = { collection: 'classic', number: 1 };

@Injectable()
export class SokobanGames {
  constructor(private readonly createGame: CreateGame) {}

  create(
    request: Omit<NewGame, 'rules' | 'clock' | 'setup'>,
    level: SokobanLevelInput = DEFAULT_LEVEL,
  ): Promise<GameView> {
    return this.createGame.invoke({ ...request, rules: sokoban, clock: 'turn', setup: () => setupOf(level) });
  }
}

function setupOf({ collection, number, text }: SokobanLevelInput): SokobanSetup {
  if (text !== undefined) return { collection: null, number: null, ...readLevel(text) };
  if (collection !== DEFAULT_LEVEL.collection || number !== DEFAULT_LEVEL.number) {
    throw new GridcadeError('NOT_FOUND', 'No such level. The collection "classic" has number 1.');
  }
  return { collection, number, ...CLASSIC_LEVEL };
}
