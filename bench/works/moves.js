import { compare, round } from '../lib/figures.js';
import { compareMoves, cpuUsPerMove, withPlayers } from '../lib/moves.js';
import { inTurnGames } from '../lib/official.js';
import { gridcade } from '../lib/system.js';
import { studio } from '../lib/studio.js';
import { boardgame } from '../peers/index.js';

export function moves() {
  return compareMoves('Acknowledged Sokoban moves from 64 clients', {
    'gridcade/client': [inTurnGames, 'sokoban'],
    'boardgame.io': [boardgame, 'sokoban'],
    'no key and no stream': [gridcade, 'sokoban'],
  });
}

export function smallMoves() {
  return compareMoves('Moves of a small game of a studio’s, and of Sokoban', {
    Nim: [studio, 'alone'],
    Sokoban: [gridcade, 'sokoban'],
  });
}

export function twoSeats() {
  return compareMoves('Moves in 64 games of Nim for two, with both subscribed', {
    Gridcade: [studio, 'pair'],
    'boardgame.io': [boardgame, 'pair'],
  });
}

/** An old game and new ones take turns on one warm server, a hundred moves at a time. */
export async function longGame() {
  const server = await gridcade.start({ RATE_LIMIT_PER_PLAYER: '1000000' });
  const totals = { old: 0, young: 0 };
  await withPlayers(gridcade.sokoban, server, 1, async (old) => {
    await cpuUsPerMove(server, old, 19_500);
    for (let turn = 0; turn < 10; turn++) {
      totals.old += await cpuUsPerMove(server, old, 100);
      totals.young += await withPlayers(gridcade.sokoban, server, 1, async (young) => {
        await cpuUsPerMove(server, young, 50);
        return cpuUsPerMove(server, young, 100);
      });
    }
  });
  await server.stop();
  compare('One client', {
    'move 20,000': { cpuUsPerMove: round(totals.old / 10) },
    'move 100': { cpuUsPerMove: round(totals.young / 10) },
  });
}
