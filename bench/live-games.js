// usage: node bench/live-games.js [GAMES]
// Live Pac-Man games with one subscriber each: 6 s of warm-up, then the median of three 5 s windows.
import { setTimeout as sleep } from 'node:timers/promises';
import { medians } from './lib/figures.js';
import { guest, startGridcade } from './lib/gridcade.js';

const TICKS = `subscription ($id: ID!) {
  pacmanTicks(id: $id) {
    changes { x y cell }
    state { tick score pacman { x y direction } ghosts { x y direction state } }
  }
}`;

const count = Number(process.argv[2] ?? 500);
const server = await startGridcade();
const games = [];
let frames = 0;
for (let i = 0; i < count; i++) {
  const player = await guest(server.url);
  const { id } = await player.rest('POST', '/v1/pacman/games', { lives: 99 });
  const game = { player, tick: 0 };
  player.subscribe(TICKS, { id }, ({ pacmanTicks }) => {
    game.tick = pacmanTicks.state.tick;
    frames++;
  });
  await player.rest('POST', `/v1/games/${id}/resume`, {});
  games.push(game);
}

const sample = async () => ({
  ...(await server.ask('cpu')),
  frames,
  ticks: games.reduce((sum, { tick }) => sum + tick, 0),
});
await sleep(6000);
const windows = [];
for (let from = await sample(); windows.length < 3;) {
  await sleep(5000);
  const to = await sample();
  const gameSeconds = ((to.atMs - from.atMs) / 1000) * count;
  windows.push({
    corePercent: (to.cpuUs - from.cpuUs) / (to.atMs - from.atMs) / 10,
    cpuUsPerGameSecond: (to.cpuUs - from.cpuUs) / gameSeconds,
    ticksPerSecond: (to.ticks - from.ticks) / gameSeconds,
    framesPerSecond: (to.frames - from.frames) / gameSeconds,
  });
  from = to;
}
console.table([{ games: count, ...medians(windows) }]);
await Promise.all(games.map(({ player }) => player.close()));
await server.stop();
