import { Injectable } from '@nestjs/common';
import { CreateGame, type NewGame } from '../../domain/features/create-game.js';
import type { GameView } from '../../domain/model/game.js';
import type { Player } from '../../domain/model/player.js';
import { Shelf } from '../../domain/sokoban/collections/shelf.js';
import { DEFAULT_LEVEL } from '../../domain/sokoban/collections/shipped.js';
import { readLevel } from '../../domain/sokoban/level.js';
import { sokoban } from '../../domain/sokoban/rules.js';
import type { SokobanSetup } from '../../domain/sokoban/setup.js';
import type { SokobanLevelInput } from './sokoban-types.js';

@Injectable()
export class SokobanGames {
  constructor(
    private readonly createGame: CreateGame,
    private readonly shelf: Shelf,
  ) {}

  create(
    request: Omit<NewGame, 'rules' | 'clock' | 'setup'>,
    level: SokobanLevelInput = {},
  ): Promise<GameView> {
    const setup = (): Promise<SokobanSetup> => this.setupOf(level, request.caller);
    return this.createGame.invoke({ ...request, rules: sokoban, clock: 'turn', setup });
  }

  /** The setup holds the board itself, so a game outlives its collection. */
  async setupOf(level: SokobanLevelInput, caller: Player | undefined): Promise<SokobanSetup> {
    const { collection = DEFAULT_LEVEL.collection, number = DEFAULT_LEVEL.number, text } = level;
    const { title, board } =
      text === undefined ? await this.shelf.findLevel(collection, number, caller) : readLevel(text);
    return text === undefined
      ? { collection, number, title, board }
      : { collection: null, number: null, title, board };
  }
}
