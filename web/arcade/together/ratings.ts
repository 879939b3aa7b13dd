import type { AnyGame, Ratings } from 'gridcade/client';
import type { Visit } from '../shell/screen.js';

/** A match prefers near ratings, so this many entries around the player's own usually include the opponents. */
const NEIGHBOURS = 500;
const NEWCOMER = { rating: 1000, games: 0 };

type Standing = Pick<Ratings['items'][number], 'rating' | 'games'>;

/**
 * Call this when a ranked game comes on screen, and the function that it returns when the game has finished. That gives
 * each player's rating in words, by player id. A spectator gets only those near the top.
 */
export function watchRatings(
  { shell, signal }: Visit,
  game: AnyGame,
): () => Promise<ReadonlyMap<string, string>> {
  const isSeated = game.mySeat !== null;
  const read = async (first: number): Promise<Ratings['items']> =>
    (await shell.gridcade.kind(game.kind).ratings({ first, around: isSeated ? 'me' : undefined }, { signal }))
      .items;
  const isMe = ({ player }: Ratings['items'][number]): boolean => player.id === shell.player.id;
  // Without it, the rating is shown with no change.
  const before =
    isSeated && game.status !== 'finished'
      ? read(1).then(
          (items) => items.find(isMe) ?? NEWCOMER,
          () => undefined,
        )
      : undefined;

  return async () => {
    const [items, mine] = await Promise.all([read(NEIGHBOURS), before]);
    return new Map(items.map((item) => [item.player.id, ratingText(item, isMe(item) ? mine : undefined)]));
  };
}

/** The change is left out unless exactly one game lies between the two, since it would not be this game's. */
function ratingText(now: Standing, before: Standing | undefined): string {
  const text = `rating ${now.rating.toLocaleString('en')}`;
  if (before?.games !== now.games - 1) return text;
  return `${text} (${(now.rating - before.rating).toLocaleString('en', { signDisplay: 'always' })})`;
}
