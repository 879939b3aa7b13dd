import {
  type Api,
  GridcadeError,
  type SokobanCollection,
  type SokobanGame,
  type SokobanLevel,
  type SokobanSetup,
} from 'gridcade/client';
import type { Arcade } from '../cabinet.js';

export const PAGE_SIZE = 100;
const LOBBY_LINK = '#/new/sokoban';

export function leaderboardLink(collection: string, number: number): string {
  return `#/leaderboard/sokoban/${encodeURIComponent(collection)}/${number}`;
}

/** Every item of a list, reading no more pages than are used. */
export async function* itemsOf<Item>(
  read: (page: { first: number; after?: string }) => Promise<{ items: Item[]; nextCursor: string | null }>,
): AsyncGenerator<Item> {
  let after: string | undefined;
  do {
    const { items, nextCursor } = await read({ first: PAGE_SIZE, after });
    yield* items;
    after = nextCursor ?? undefined;
  } while (after !== undefined);
}

function levelsOf(api: Api, id: string): AsyncGenerator<SokobanLevel> {
  return itemsOf((page) => api.sokobanCollectionLevels({ id, ...page }));
}

/** Returns undefined if the level came as text, or if its collection was deleted or is somebody else's. */
export async function collectionOf(
  api: Api,
  { collection: id }: SokobanSetup,
): Promise<SokobanCollection | undefined> {
  try {
    return id === null ? undefined : await api.sokobanCollection({ id });
  } catch (error) {
    if (error instanceof GridcadeError && error.code === 'NOT_FOUND') return undefined;
    throw error;
  }
}

export interface Choice {
  readonly collection: string;
  readonly number: number;
  readonly ranked: boolean;
}

/** Last played first. */
export async function unfinishedGames(api: Api): Promise<SokobanGame[]> {
  const games: SokobanGame[] = [];
  for await (const game of itemsOf((page) => api.games({ kind: 'sokoban', status: ['playing'], ...page }))) {
    if (game.kind === 'sokoban' && !game.autopilot) games.push(game);
  }
  return games;
}

export async function hasGamesOf(api: Api, collection: string): Promise<boolean> {
  for await (const game of itemsOf((page) => api.games({ kind: 'sokoban', ...page }))) {
    if (game.kind === 'sokoban' && game.setup.collection === collection) return true;
  }
  return false;
}

export function gameOf(games: readonly SokobanGame[], choice: Choice): SokobanGame | undefined {
  return games.find(
    ({ setup, ranked }) =>
      setup.collection === choice.collection && setup.number === choice.number && ranked === choice.ranked,
  );
}

/** Continues an unfinished game of the level if there is one. */
export async function playLevel(arcade: Arcade, choice: Choice): Promise<void> {
  const { api } = arcade.gridcade;
  const { ranked, ...level } = choice;
  const unfinished = gameOf(await unfinishedGames(api), choice);
  arcade.play(unfinished ?? (await api.createSokobanGame({ input: { level, ranked } })));
}

/** The level picker comes after a collection's last level, and after a level that has no collection. */
export async function playLevelAfter(arcade: Arcade, { setup, ranked }: SokobanGame): Promise<void> {
  const { api } = arcade.gridcade;
  const collection = await collectionOf(api, setup);
  if (collection) {
    // Rejected levels leave gaps in the numbers.
    for await (const { number } of levelsOf(api, collection.id)) {
      if (number > (setup.number ?? 0))
        return playLevel(arcade, { collection: collection.id, number, ranked });
    }
  }
  location.hash = LOBBY_LINK;
}
