import { setTimeout as sleep } from 'node:timers/promises';
import { mostGames } from '../lib/capacity.js';
import { Crowd } from '../lib/crowd.js';
import { compare, inTurns } from '../lib/figures.js';
import * as official from '../lib/official.js';
import { colyseus } from '../peers/index.js';

/** Each draws 60 frames a second, and all share this process, which has room for half as many of Turf's. */
const CLIENTS = Number(process.env.CLIENTS ?? 400);
const SEATS = 8;
const ROUNDS = Number(process.env.ROUNDS ?? 1);
/** Past Pac-Man's opening, in which nothing moves. */
const OPENING_MS = 5000;
/** Long enough for V8 to have optimised what runs only a thousand times a second. */
const WARM_UP_MS = 20_000;
/** Turf's tables send half as many inputs, and V8 would still be compiling while they are measured. */
const TURF_WARM_UP_MS = 2 * WARM_UP_MS;

async function measure(crowd) {
  const row = await crowd.measure(3, 2000);
  if (row.tickHz < 59) console.warn(`${crowd.system.name} lost its pace, so its row is void. Lower CLIENTS.`);
  return row;
}

export async function synced() {
  const rows = await inTurns([official.synced, colyseus], ROUNDS, async (system) => {
    const crowd = await Crowd.on(system);
    await crowd.addGames(CLIENTS);
    await sleep(OPENING_MS);
    const idle = await measure(crowd);
    crowd.steer(2);
    await sleep(WARM_UP_MS);
    const steered = await measure(crowd);
    await crowd.stop();
    return {
      idleCpuUs: idle.cpuUs,
      idleBytes: idle.bytes,
      cpuUs: steered.cpuUs,
      bytes: steered.bytes,
      bytesIn: steered.bytesIn,
      tickHz: steered.tickHz,
    };
  });
  compare(`${CLIENTS} synced games, idle and then with 2 inputs a second`, rows);
}

export async function turf() {
  const tables = Math.round(CLIENTS / 2 / SEATS);
  const rows = await inTurns([official.turfTables, colyseus], ROUNDS, async (system) => {
    const crowd = await Crowd.on(system);
    await crowd.addTables(tables, SEATS);
    crowd.steer(2);
    await sleep(TURF_WARM_UP_MS);
    const { cpuUs, bytes, bytesIn, tickHz } = await measure(crowd);
    await crowd.stop();
    return { cpuUs, bytes, bytesIn, tickHz };
  });
  compare(`${tables} games of Turf for ${SEATS}, 2 inputs a second each, per client`, rows);
}

export async function syncedCapacity() {
  const rows = await inTurns([official.syncedInHiddenTabs, colyseus], ROUNDS, async (system) => {
    const crowd = await Crowd.on(system);
    await crowd.addGames(400);
    await sleep(OPENING_MS);
    const games = await mostGames(crowd, (held) => Math.round(held / 5));
    await crowd.stop();
    return { games };
  });
  compare('The most synced games that hold 60 Hz with p99 lateness under 17 ms', rows);
}
