import type { GridcadeError } from '../client/errors.js';
import { type ConnectionState, COPIED_FIELDS, type Live } from '../client/live-game.js';

const FIELDS = [
  'id',
  'kind',
  'board',
  ...COPIED_FIELDS,
  'confirmed',
  'isSynced',
  'connection',
  'error',
] as const;
type Field = (typeof FIELDS)[number];

/** What the hooks need of a live game. Those of every kind fit it, whatever their moves are. */
export interface AnyLiveGame extends Record<Field, unknown> {
  on(name: 'frame' | 'connection' | 'error', listener: () => void): () => void;
  move(move: never): Promise<unknown>;
}

/** A live game at one moment. `move` and `live` are the same in all of its snapshots. */
export type GameSnapshot<Game extends AnyLiveGame = Live> = Game extends unknown
  ? Readonly<Pick<Game, Field> & { move: Game['move']; live: Game }>
  : never;

/** Takes the place of a snapshot while a game loads, if it cannot be loaded, and if none was asked for. */
export interface NoGame extends Readonly<
  Partial<Record<Exclude<keyof GameSnapshot, 'connection' | 'error'>, undefined>>
> {
  readonly connection: Exclude<ConnectionState, 'live'>;
  readonly error: GridcadeError | null;
}

const latest = new WeakMap<AnyLiveGame, GameSnapshot<AnyLiveGame>>();

/** Returns the same object until the game changes. A live game replaces its fields, and never alters their values. */
export function snapshotOf(live: AnyLiveGame): GameSnapshot<AnyLiveGame> {
  const last = latest.get(live);
  if (last && FIELDS.every((field) => last[field] === live[field])) return last;
  const fields = Object.fromEntries(FIELDS.map((field) => [field, live[field]])) as Record<Field, unknown>;
  const snapshot = Object.freeze({ ...fields, live, move: last?.move ?? live.move.bind(live) });
  latest.set(live, snapshot);
  return snapshot;
}
