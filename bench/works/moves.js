import { compare, median, round } from '../lib/figures.js';
import { gridcade } from '../lib/system.js';
import { boardgame } from '../peers/index.js';

const WARM_UP_ROUNDS = 4;
const ROUNDS = 7;

/** The server's CPU per move while each player makes `count` moves, one after another. */
async function cpuUsPerMove(server, players, count) {
  const from = await server.ask('cpu');
  await Promise.all(
    players.map(async ({ move }) => {
      for (let i = 0; i < count; i++) await move();
    }),
  );
  return round(((await server.ask('cpu')).cpuUs - from.cpuUs) / count / players.length);
}

async function withPlayers(system, server, count, work) {
  const players = [];
  while (players.length < count) players.push(await system.sokoban(server.url));
  const result = await work(players);
  await Promise.all(players.map(({ close }) => close()));
  return result;
}

/** The two take turns, with new games for each round, since boardgame.io's moves get dearer as a game grows. */
export async function moves() {
  const sides = [];
  for (const system of [gridcade, boardgame])
    sides.push({ system, server: await system.start(), rounds: [] });
  for (let turn = 0; turn < WARM_UP_ROUNDS + ROUNDS; turn++) {
    for (const { system, server, rounds } of sides)
      rounds.push(await withPlayers(system, server, 64, (players) => cpuUsPerMove(server, players, 100)));
  }
  const rows = {};
  for (const { system, server, rounds } of sides) {
    rows[system.name] = { cpuUsPerMove: median(rounds.slice(WARM_UP_ROUNDS)) };
    await server.stop();
  }
  compare('Acknowledged Sokoban moves from 64 clients (target: 1.0)', rows);
}

/** An old game and new ones take turns on one warm server, a hundred moves at a time. */
export async function longGame() {
  const server = await gridcade.start({ RATE_LIMIT_PER_PLAYER: '1000000' });
  const totals = { old: 0, young: 0 };
  await withPlayers(gridcade, server, 1, async (old) => {
    await cpuUsPerMove(server, old, 19_500);
    for (let turn = 0; turn < 10; turn++) {
      totals.old += await cpuUsPerMove(server, old, 100);
      totals.young += await withPlayers(gridcade, server, 1, async (young) => {
        await cpuUsPerMove(server, young, 50);
        return cpuUsPerMove(server, young, 100);
      });
    }
  });
  await server.stop();
  compare('One client (target: 1.2)', {
    'move 20,000': { cpuUsPerMove: round(totals.old / 10) },
    'move 100': { cpuUsPerMove: round(totals.young / 10) },
  });
}
