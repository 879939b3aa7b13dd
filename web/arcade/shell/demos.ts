import type { AnyGame, GameKind } from 'gridcade/client';
import type { Demo, Scene, ServedCabinet } from '../cabinet.js';
import { reducedMotion } from '../settings.js';
import { cabinetOf } from './cabinets.js';
import { isOver, stillOf } from './games.js';
import { Playback } from './replay/playback.js';
import { ReplayFrames } from './replay/replay-frames.js';
import { clientStoredAs, cacheSuccess } from './session.js';
import { watchOn, watchOptionsFor } from './watching.js';

const INTERVAL_MS = 2500;

/** Demos have a guest of their own, so they stay out of the player's games. It keeps one of each kind. */
const demonstrator = clientStoredAs('gridcade:demo-token');
const { api } = demonstrator;
const signIn = cacheSuccess(() => demonstrator.signIn('Autopilot'));

/** Shows a game playing itself on a scene until `signal` aborts. It pauses while hidden, and under reduced motion. */
export async function demonstrate(kind: string, scene: Scene, signal: AbortSignal): Promise<void> {
  // Only its player can choose a setup that has no defaults.
  if ('required' in cabinetOf(kind).kindInfo.schemas.setup) return;
  while (!signal.aborted) {
    const round = new AbortController();
    const end = (): void => round.abort();
    const ended = abortOf(round.signal);
    signal.addEventListener('abort', end, { signal: round.signal });
    document.addEventListener('visibilitychange', end, { signal: round.signal });
    reducedMotion.addEventListener('change', end, { signal: round.signal });
    try {
      const play = await (cabinetOf(kind).demo?.(scene) ?? serverDemo(kind, scene));
      if (document.hidden || reducedMotion.matches || round.signal.aborted) await ended;
      else await play(round.signal);
    } catch {
      // A demo is only decoration: the next round tries again.
    }
    await Promise.race([ended, new Promise((resolve) => setTimeout(resolve, INTERVAL_MS))]);
    end();
  }
}

async function serverDemo(kind: string, scene: Scene): Promise<Demo> {
  await signIn();
  const [kept] = (await api.games({ kind: kind as GameKind, first: 1 })).items;
  const cabinet = cabinetOf(kind);
  const game = await demoGame(cabinet, kept);
  scene.show(stillOf(game));
  if (cabinet.solveDemo) return (signal) => replay(game, scene, signal);
  return (signal) => (game.autopilot ? watch(game, scene, signal) : abortOf(signal));
}

/** A solved game is kept for its replay. Any other is replaced once it is over. */
async function demoGame(cabinet: ServedCabinet, kept: AnyGame | undefined): Promise<AnyGame> {
  if (kept && isOver(kept)) {
    if (cabinet.solveDemo) return kept;
    await api.deleteGame({ id: kept.id });
  }
  const game = kept && !isOver(kept) ? kept : await create(cabinet);
  return cabinet.solveDemo?.(demonstrator, game) ?? game;
}

/** Uses the autopilot if the kind has one. Otherwise the demo is its opening position. */
function create({ kindInfo: { kind, pace, seats, hasBot }, demoSetup }: ServedCabinet): Promise<AnyGame> {
  const autopilot = (pace === 'tick' && hasBot && seats.min === 1) || undefined;
  return demonstrator.kind(kind).create({ autopilot, ...demoSetup });
}

function abortOf(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => signal.addEventListener('abort', () => resolve()));
}

async function replay(game: AnyGame, scene: Scene, signal: AbortSignal): Promise<void> {
  const playback = new Playback(await ReplayFrames.of(demonstrator, game, signal), scene);
  playback.speed = 0.6;
  signal.addEventListener('abort', () => playback.pause());
  return playback.play();
}

/** Once its stream closes, the server pauses the game by itself. */
async function watch(game: AnyGame, scene: Scene, signal: AbortSignal): Promise<void> {
  const options = await watchOptionsFor(game);
  signal.throwIfAborted();
  const live = watchOn(scene, demonstrator, game, options);
  signal.addEventListener('abort', () => live.close());
  return new Promise((resolve, reject) => {
    live.on('frame', ({ status }) => {
      if (status === 'paused') api.resumeGame({ id: game.id }).catch(reject);
    });
    live.on('connection', (connection) => connection === 'closed' && resolve());
  });
}
