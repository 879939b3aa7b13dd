import { PlayersAndGames1798156800000 } from './1798156800000-players-and-games.js';

export const MIGRATIONS = [PlayersAndGames1798156800000];
