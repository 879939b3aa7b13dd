// Plays the first two stages of Xonix on a server, and thinks on a local copy of the game.
//
//   node examples/bots/xonix-bot.ts                                     (Node 22.18 and later)
//   npx tsc -p examples/bots && node dist/examples/bots/xonix-bot.js    (Node 20)
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createXonix, type Direction, type Steer, type XonixGame, type XonixOptions } from 'gridcade/engine';

const SERVER = process.env.GRIDCADE_URL ?? 'http://localhost:8080';
const SEED = 1;
const LAST_STAGE = 2;
const MAX_TICKS = 7200;
const MAX_ATTEMPTS = 10;
const MAX_LEGS = 4;
/** The player crosses a cell in 4 ticks. */
const LEG_TICKS = [4, 14, 44].map((cells) => cells * 4);
const ACROSS: Direction[] = ['left', 'right'];
const ALONG: Direction[] = ['up', 'down'];

type Leg = { direction: Steer; ticks: number };
type Plan = { legs: Leg[]; ticks: number; points: number };

/** Every way to capture land in a few straight legs without losing a life. */
function* captures(game: XonixGame, directions: Direction[], legs: Leg[] = [], spent = 0): Generator<Plan> {
  for (const direction of directions) {
    for (const ticks of LEG_TICKS) {
      const future = game.clone();
      future.input(direction);
      const events = future.step(ticks);
      if (events.some(({ type }) => type === 'life_lost')) break;

      const route = [...legs, { direction, ticks }];
      const points = events.find(({ type }) => type === 'area_captured')?.points;
      if (points) yield { legs: route, ticks: spent + ticks, points };
      else if (route.length < MAX_LEGS)
        yield* captures(future, ACROSS.includes(direction) ? ALONG : ACROSS, route, spent + ticks);
    }
  }
}

/** The capture with the most points a tick or, if there is none, a short wait. */
function bestLegs(game: XonixGame): Leg[] {
  let best: Plan = { legs: [{ direction: 'none', ticks: 30 }], ticks: 30, points: 0 };
  for (const plan of captures(game, [...ACROSS, ...ALONG]))
    if (plan.points / plan.ticks > best.points / best.ticks) best = plan;
  return best.legs;
}

async function post<Answer>(path: string, body: object, token?: string): Promise<Answer> {
  const headers = {
    'content-type': 'application/json',
    // Every attempt has the same key, so the write is applied once.
    ...(token && { authorization: `Bearer ${token}`, 'idempotency-key': randomUUID() }),
  };
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(SERVER + path, { method: 'POST', headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (response.ok) return JSON.parse(text);
    if (![429, 503].includes(response.status) || attempt === MAX_ATTEMPTS)
      throw new Error(`POST ${path} answered ${response.status}: ${text}`);
    await sleep(1000 * Number(response.headers.get('retry-after') ?? 1));
  }
}

type ServerGame = ReturnType<XonixGame['view']> & { id: string; setup: XonixOptions };

const { token } = await post<{ token: string }>('/v1/players', { name: 'Xonix bot' });
let game = await post<ServerGame>('/v1/xonix/games', { clock: 'stepped', seed: SEED }, token);
const local = createXonix(game.setup);

while (game.status === 'playing' && game.state.stage <= LAST_STAGE && game.state.tick < MAX_TICKS) {
  for (const leg of bestLegs(local)) {
    local.input(leg.direction);
    local.step(leg.ticks);
    ({ game } = await post<{ game: ServerGame }>(`/v1/xonix/games/${game.id}/steps`, leg, token));
  }
}

const { score, stage, lives, tick } = game.state;
console.log(`Game ${game.id}: score ${score}, stage ${stage}, lives ${lives}, tick ${tick}`);
