import { Module } from '@nestjs/common';
import { serve } from '../api/serve.js';
import { gameOperations } from './game-operations.js';
import { SokobanGames } from './sokoban-games.js';

@Module(serve(gameOperations, [SokobanGames]))
export default class SokobanModule {}
